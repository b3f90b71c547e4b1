/*
 * What the new code can do that the old could not: start programs, connect, run data, read secrets.
 * The sweep summarises each source that changed. Unchanged ones and tests wait, until
 * powers/wanted.h says that they matter.
 */
#include "archive/cache.h"
#include "parse/pth.h"
#include "review/powers/news.h"
#include "review/powers/wanted.h"

struct powers_state {
    struct powers_study study;
    struct powers_wanted wanted;
};

static bool lies_in_tests(const struct member *member)
{
    return !member || member->place.area == AREA_TESTS;
}

static void *start(struct review *review)
{
    struct powers_state *state = arena_array(&review->scratch, 1, sizeof *state);
    powers_study_init(&state->study, review);
    for (struct pair *pair = review->pairs; pair < review->pairs + review->pair_count; pair++) {
        const struct powers_source *sources = state->study.sources[pair->index];
        if (!sources[OLD].member && !sources[NEW].member)
            continue;
        if (!review_postpone(pair) && lies_in_tests(pair->old) && lies_in_tests(pair->new))
            pair->turn = PAIR_WAITING;
    }
    return state;
}

/* Of two lines that start alike, the longer first. */
static int by_start(const void *a, const void *b)
{
    const struct str *left = a, *right = b;
    return left->ptr != right->ptr ? COMPARE(left->ptr, right->ptr)
                                   : COMPARE(right->len, left->len);
}

/* Appends the lines that some Python runs, under their own numbers, for which no CR counts. */
static void add_pth_code(struct buf *code, struct str text)
{
    VEC(struct str) lines = {0};
    for (enum pth_dialect dialect = 0; dialect < PTH_DIALECT_COUNT; dialect++) {
        struct pth_reader reader = pth_reader_of(text, dialect);
        bool runs;
        for (struct str line; pth_next(&reader, &line, &runs);)
            if (runs)
                VEC_PUSH(&lines, line);
    }
    VEC_SORT(&lines, by_start);
    const char *counted = text.ptr;
    for (size_t i = 0; i < lines.len; i++) {
        if (i && lines.items[i].ptr == lines.items[i - 1].ptr)
            continue;
        for (; counted < lines.items[i].ptr; counted++)
            buf_puts(code, *counted == '\n' ? "\n" : "");
        buf_add(code, lines.items[i]);
        buf_putc(code, '\r');
    }
    VEC_RELEASE(&lines);
}

static struct python_calls *read_pth(struct str text, const struct map *packages)
{
    struct buf code = {0};
    add_pth_code(&code, text);
    struct python_file *file = python_file_open(buf_str(&code));
    struct python_calls *calls = python_calls_read(python_file_read(file), packages);
    python_file_free(file);
    buf_release(&code);
    return calls;
}

static bool is_python_script(const struct content *content)
{
    struct str first_line = str_head(content->bytes, str_find_byte(content->bytes, '\n'));
    return content->kind.shebang && (str_find(first_line, STR("python")) != STR_NOT_FOUND ||
                                     str_find(first_line, STR("pypy")) != STR_NOT_FOUND);
}

static struct python_calls *read_python(const struct powers_study *study,
                                        const struct powers_source *source)
{
    struct member_cache *cache = source->member->cache;
    if (cache && cache->calls && cache->packages == study->packages_hash)
        return cache->calls;
    struct python_calls *calls =
        python_calls_read(pair_python(source->pair, source->side), &study->packages);
    if (cache) {
        free(cache->calls);
        cache->calls = calls;
        cache->packages = study->packages_hash;
    }
    return calls;
}

static struct python_calls *read_source(const struct powers_state *state,
                                        const struct powers_source *source)
{
    if (!source->member)
        return NULL;
    const struct content *content = side_content(source->pair, source->side);
    if (!powers_wants(&state->wanted, source, content->bytes))
        return NULL;
    enum language language = source->member->place.language;
    if (language != LANGUAGE_PYTHON && language != LANGUAGE_PTH && !is_python_script(content))
        return NULL;
    const struct map *packages = &state->study.packages;
    if (content->state != CONTENT_WHOLE) {
        struct python_calls *calls = read_pth(STR(""), packages);
        calls->problem = "too large or unreadable";
        return calls;
    }
    return language == LANGUAGE_PTH ? read_pth(content->bytes, packages)
                                    : read_python(&state->study, source);
}

static void inspect(void *context, struct pair *pair, struct inspection *inspection)
{
    (void)inspection;
    const struct powers_state *state = context;
    struct powers_source *old = &state->study.sources[pair->index][OLD],
                         *new = &state->study.sources[pair->index][NEW];
    new->calls = read_source(state, new);
    enum language language = old->member ? old->member->place.language : LANGUAGE_NONE;
    if (old->member && new->member && language == new->member->place.language &&
        (pair->same_content ||
         (new->calls &&language == LANGUAGE_PYTHON &&pair_same_below_heading(pair))))
        old->calls = new->calls;
    else
        old->calls = read_source(state, old);
    if (old->calls && new->calls)
        python_calls_compare(old->calls, new->calls);
}

static void ask(void *context, struct review *review)
{
    (void)review;
    struct powers_state *state = context;
    powers_ask(&state->wanted, &state->study);
}

static void add_notes(const struct powers_study *study)
{
    struct review *review = study->review;
    const struct powers_source *first = NULL;
    size_t unread = 0;
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct powers_source *source = &study->sources[i][NEW];
        if (powers_source_counts(source) && source->calls->problem &&
            (source->pair->change || source->pair->was_test) && unread++ == 0)
            first = source;
    }
    if (first)
        wheel_report_add_note(review->report, "Calls unread in %zu Python file%s (%.*s: %s%s).",
                              unread, plural(unread), STR_ARG(first->member->path),
                              first->calls->problem, unread > 1 ? ", and others" : "");
    if (study->steps < 0)
        wheel_report_add_note(review->report,
                              "Calls followed only in part: the code is too tangled.");
}

static void conclude(void *context, struct review *review)
{
    struct powers_state *state = context;
    struct sightings news = {0};
    powers_sight_uses(&state->study, &news);
    powers_keep_news(&news);
    powers_sight_new_hosts(&state->study, &news);
    if (state->wanted.all || state->wanted.words.len)
        powers_sight_on_import(&state->study, &news);
    powers_add_findings(review, &news);
    add_notes(&state->study);
    VEC_RELEASE(&news);
    powers_wanted_release(&state->wanted);
    powers_study_release(&state->study);
}

const struct check check_powers = {start, inspect, conclude, ask};
