/* The terms that the wheel comes under: METADATA's fields and classifiers, and licence files. */
#include "base/buf.h"
#include "review/dist_info.h"

enum license_kind {
    IN_FIELD,
    IN_CLASSIFIER,
    IN_FILE,
    IN_BUNDLED_FILE,
};

/* A field that is longer holds the licence's text, not its name. */
enum {
    LONGEST_NAME = 120
};

struct license_state {
    struct map declared;                /* the base names that License-File fields give */
    struct str (*wordings)[SIDE_COUNT]; /* for each pair; NULL `ptr` if it is no licence file */
};

/* Signs that change what an SPDX expression means count as words. */
static bool is_word_byte(int c)
{
    return ascii_is_alnum(c) || (uint8_t)c >= 0x80 || c == '+' || c == '(' || c == ')';
}

static bool is_gap_byte(int c)
{
    return !is_word_byte(c);
}

static bool is_year(struct str word)
{
    uint64_t year;
    return str_is(word, "present") || (str_to_u64(word, &year) && year >= 1970 && year < 2100);
}

static bool is_filler(struct str word)
{
    static const char *const words[] = {"the", "license", "licence", "version"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (str_eq_nocase(word, str_from(words[i])))
            return true;
    return false;
}

static void add_words(struct buf *out, struct str line, bool is_name)
{
    bool is_notice = false;
    while (text_take_while(&line, is_gap_byte), line.len) {
        struct str word = text_take_while(&line, is_word_byte);
        is_notice |= str_eq_nocase(word, STR("copyright")) || str_eq_nocase(word, STR("(c)"));
        if ((is_notice && is_year(word)) || (is_name && is_filler(word)))
            continue;
        for (size_t i = 0; i < word.len; i++)
            buf_putc(out, ascii_lower(word.ptr[i]));
        buf_putc(out, ' ');
    }
}

/* A digest that is blind to case, layout, punctuation and the years of copyright notices. */
static struct str wording_of(struct str text, struct arena *arena)
{
    struct digest digest;
    struct buf words = {0};
    struct text_lines lines = text_lines_of(text, BREAKS_UNIVERSAL);
    digest_init(&digest, DIGEST_SHA256);
    for (struct str line; text_next_line(&lines, &line); words.len = 0) {
        add_words(&words, line, text.len <= LONGEST_NAME);
        digest_add(&digest, buf_str(&words));
    }
    buf_release(&words);
    uint8_t *result = arena_alloc(arena, sizeof(struct sha256));
    return (struct str){(const char *)result, digest_finish(&digest, result)};
}

/* Whether `name` is `stem`, or that and a sign, as LICENSE.txt and LICENSE-MIT are. */
static bool has_stem(struct str name, const char *stem, bool any_case)
{
    struct str rest = str_skip(name, strlen(stem));
    return (any_case ? text_starts_nocase(name, stem) : str_starts(name, str_from(stem))) &&
           !(rest.len && ascii_is_alnum(rest.ptr[0]));
}

static bool is_license_file(const struct license_state *state, const struct member *member)
{
    static const char *const stems[] = {"LICENSE", "LICENCE",   "LICENSES", "COPYING",
                                        "NOTICE",  "UNLICENSE", "EULA",     "COPYRIGHT"};
    struct str name = str_basename(member->path), folder, inside;
    for (size_t i = 0; i < COUNT_OF(stems); i++)
        if (has_stem(name, stems[i], member->in_dist_info))
            return member->place.language != LANGUAGE_PYTHON;
    /* Builders declare the lists of authors too, which grow with every release. */
    if (!member->in_dist_info || has_stem(name, "AUTHORS", true) ||
        has_stem(name, "CONTRIBUTORS", true))
        return false;
    str_cut(member->path, '/', &folder, &inside);
    return str_starts(inside, STR("licenses/")) || map_get(&state->declared, name);
}

static void *start(struct review *review)
{
    struct license_state *state = arena_array(&review->scratch, 1, sizeof *state);
    state->wordings = arena_array(&review->scratch, review->pair_count, sizeof *state->wordings);
    for (enum side side = 0; side < SIDE_COUNT && review->old; side++) {
        struct headers headers = headers_of(info_file_read(review, side, "METADATA").text);
        for (struct header field; headers_next_named(&headers, "License-File", &field);)
            map_put(&state->declared, str_basename(str_trim(field.value)), 0);
    }
    return state;
}

static void inspect(void *context, struct pair *pair, struct inspection *inspection)
{
    struct license_state *state = context;
    for (enum side side = 0; side < SIDE_COUNT && pair->change && inspection->review->old; side++) {
        const struct member *member = side_member(pair, side);
        const struct content *content = side_content(pair, side);
        if (!member || !is_license_file(state, member))
            continue;
        struct str digest = {(const char *)content->digest.bytes, sizeof content->digest.bytes};
        struct str text = pair->text.sides[side].ptr ? pair->text.sides[side] : content->bytes;
        state->wordings[pair->index][side] =
            content->state == CONTENT_WHOLE ? wording_of(text, inspection->scratch) : digest;
    }
}

/* Its path in the project's source, which tells whose it is: licenses/ keeps that. */
static struct str name_of(const struct member *member)
{
    struct str folder, name = member->path;
    if (member->in_dist_info && str_cut(name, '/', &folder, &name) &&
        !str_eat(&name, STR("licenses/")))
        str_eat(&name, STR("license_files/"));
    return name;
}

static void collect_files(const struct license_state *state, struct review *review,
                          struct facts *facts, enum side side)
{
    for (size_t i = 0; i < review->pair_count; i++) {
        if (!state->wordings[i][side].ptr)
            continue;
        const struct member *member = side_member(&review->pairs[i], side);
        const struct member *current = pair_member(&review->pairs[i]);
        struct str name = name_of(current);
        struct fact fact = {
            .kind = current->in_dist_info && !str_dirname(name).len ? IN_FILE : IN_BUNDLED_FILE,
            .name = name,
            .variant = current->path,
            .value = state->wordings[i][side],
            .text = member->path,
            .member = member->path,
        };
        facts_add(facts, side, fact);
    }
}

/* Whether the field is about the licence. */
static bool describe_field(struct header field, struct fact *fact)
{
    if (str_eq_nocase(field.name, STR("Classifier"))) {
        fact->kind = IN_CLASSIFIER;
        fact->name = STR("classifier");
        if (!str_eat(&fact->text, STR("License ::")))
            return false;
        size_t colon = str_rfind_byte(fact->text, ':');
        fact->text = str_trim(str_skip(fact->text, colon == STR_NOT_FOUND ? 0 : colon + 1));
        return true;
    }
    fact->kind = IN_FIELD;
    fact->name = STR("License");
    return info_value_is_given(fact->text) &&
           (str_eq_nocase(field.name, STR("License")) ||
            str_eq_nocase(field.name, STR("License-Expression")));
}

static void collect_fields(struct review *review, struct facts *facts, enum side side,
                           struct info_file metadata)
{
    struct headers headers = headers_of(metadata.text);
    for (struct header field; headers_next(&headers, &field);) {
        struct fact fact = info_file_fact(metadata, field);
        if (!describe_field(field, &fact))
            continue;
        fact.value = wording_of(fact.text, &review->scratch);
        if (!facts_add(facts, side, fact))
            return;
    }
}

static bool is_whole_text(struct str field)
{
    return field.len > LONGEST_NAME || str_find_byte(field, '\n') != STR_NOT_FOUND;
}

static struct str short_form(struct str field)
{
    return is_whole_text(field) ? STR("a licence text") : field;
}

static void report_field(struct review *review, struct fact_change change)
{
    struct finding finding = fact_finding(FINDING_LICENSE, change);
    if (!is_whole_text(finding.old) && !is_whole_text(finding.new))
        review_add_transition(review, finding,
                              fact_of(change)->kind == IN_FIELD ? STR_NONE : finding.subject);
    else if ((change.old && change.new) && is_whole_text(finding.old) != is_whole_text(finding.new))
        review_add(review, finding, "%.*s → %.*s", STR_ARG(short_form(finding.old)),
                   STR_ARG(short_form(finding.new)));
    else if (!review->old)
        review_add(review, finding, "a licence text in METADATA");
    else
        review_add(review, finding, "the text in METADATA (%s)", fact_change_verb(change));
}

static void report_file(struct review *review, struct fact_change change)
{
    struct finding finding = fact_finding(FINDING_LICENSE, change);
    const char *verb = fact_change_verb(change);
    if (fact_of(change)->kind == IN_BUNDLED_FILE) {
        /* A vendored package comes and goes with its licence; only new terms for it are news. */
        if ((!change.old || !change.new) && area_of(finding.member) != AREA_OWN)
            return;
        finding.group = arena_printf(&review->scratch, "files %s", verb);
    }
    review_add(review, finding, "%.*s (%s)", STR_ARG(finding.subject), verb);
}

static bool names_license(struct str metadata, const char *field)
{
    struct str value = headers_first(metadata, field).value;
    return info_value_is_given(value) && !is_whole_text(value);
}

/* Equal for the changes of one `name` from the same words to the same words. */
static struct str copy_key(struct fact_change change, struct str name, struct arena *arena)
{
    struct buf key = {0};
    buf_add(&key, change.old ? change.old->value : STR("-"));
    buf_add(&key, change.new ? change.new->value : STR("-"));
    buf_add(&key, name);
    struct str result = arena_str(arena, buf_str(&key));
    buf_release(&key);
    return result;
}

/* What all copies of a file share: "idna/LICENSE", or "LICENSE" for the project's own. */
static struct str copy_name(const struct fact *fact)
{
    if (fact->kind < IN_FILE)
        return is_whole_text(fact->text) ? STR_NONE : fact->name;
    struct str folder = str_dirname(fact->name), above = str_dirname(folder);
    if (above.len)
        return str_skip(fact->name, above.len + 1);
    return str_eq(fact->member, fact->name) ? str_basename(fact->name) : fact->name;
}

/* To the first change of a file with each key. It also speaks for the same text in METADATA. */
static struct map index_copies(const struct facts *facts, struct arena *arena)
{
    struct map first = {0};
    for (size_t i = 0; i < facts->changes.len; i++) {
        struct fact_change change = facts->changes.items[i];
        if (fact_of(change)->kind >= IN_FILE)
            map_put(&first, copy_key(change, copy_name(fact_of(change)), arena), i);
        if (fact_of(change)->kind == IN_FILE)
            map_put(&first, copy_key(change, STR_NONE, arena), i);
    }
    return first;
}

static void report_changes(struct review *review, const struct facts *facts, struct str metadata)
{
    /* A classifier adds nothing if it gave way to an expression, or beside a new wheel's field. */
    bool has_expression = names_license(metadata, "License-Expression");
    bool field_suffices = !review->old && (has_expression || names_license(metadata, "License"));
    struct map first_copies = index_copies(facts, &review->scratch);
    for (size_t i = 0; i < facts->changes.len; i++) {
        struct fact_change change = facts->changes.items[i];
        unsigned kind = fact_of(change)->kind;
        const size_t *first =
            map_get(&first_copies, copy_key(change, copy_name(fact_of(change)), &review->scratch));
        if (first && *first != i)
            continue;
        if (kind == IN_FILE || kind == IN_BUNDLED_FILE)
            report_file(review, change);
        else if (kind == IN_FIELD || !(change.new ? field_suffices : has_expression))
            report_field(review, change);
    }
    map_release(&first_copies);
}

static void conclude(void *context, struct review *review)
{
    struct license_state *state = context;
    struct facts facts = {0};
    struct info_file metadata[SIDE_COUNT];
    bool fields_differ = info_files_differ(review, "METADATA", metadata);
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        if (fields_differ)
            collect_fields(review, &facts, side, metadata[side]);
        collect_files(state, review, &facts, side);
    }
    facts_compare(&facts, review);
    facts_ignore_moves(&facts);
    report_changes(review, &facts, metadata[NEW].text);
    facts_release(&facts);
    map_release(&state->declared);
}

const struct check check_license = {start, inspect, conclude};
