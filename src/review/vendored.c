/* The versions of the Python packages that the wheel carries copies of. */
#include "archive/place.h"
#include "parse/version.h"
#include "parse/wheel_name.h"
#include "review/dist_info.h"

enum {
    LONGEST_VERSION = 64,
    LONGEST_LIST = 64 << 10, /* a vendor.txt has a line a package */
};

/* What `inspect` keeps of a member. One at most is set. */
struct evidence {
    struct str list;    /* the text of a vendor.txt */
    struct str version; /* a module's __version__ */
};

struct vendored_state {
    struct evidence (*evidence)[SIDE_COUNT]; /* for each pair */
};

/* The package or module that a vendored member is part of, as it is imported; or empty. */
static struct str vendored_package(const struct member *member, struct str *below)
{
    *below = area_vendored_part(member->path);
    struct str first = path_take_name(below);
    return below->len ? first : module_name_of(first);
}

static bool may_state_version(const struct member *member)
{
    static const char *const names[] = {
        "", "__init__.py", "version.py", "_version.py", "__version__.py", "__about__.py"};
    struct str below;
    if (member->place.language != LANGUAGE_PYTHON || !vendored_package(member, &below).len)
        return false;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (str_is(below, names[i]))
            return true;
    return false;
}

/* The text in `__version__ = "1.0"`, also with an annotation or a second name; or empty. */
static struct str stated_version(const struct python_file *file)
{
    for (size_t i = 0; i < file->statements.len; i++) {
        const struct python_statement *statement = &file->statements.items[i];
        const struct python_token *token = python_first_token(file, statement);
        if (statement->depth || !python_token_is(token, "__version__"))
            continue;
        while (token->kind != PYTHON_STRING && token->kind != PYTHON_NEWLINE)
            token++;
        if (token->kind != PYTHON_STRING || !python_token_is(token - 1, "="))
            continue;
        struct str version = python_string_body(token);
        if (version.len && version.len <= LONGEST_VERSION && ascii_is_digit(version.ptr[0]))
            return version;
    }
    return STR_NONE;
}

static bool is_package_list(const struct member *member)
{
    return str_ends(member->path, STR("/vendor.txt")) ||
           str_ends(member->path, STR("/vendored.txt"));
}

static void *start(struct review *review)
{
    struct vendored_state *state = arena_alloc(&review->scratch, sizeof *state);
    state->evidence = arena_array(&review->scratch, review->pair_count, sizeof *state->evidence);
    return state;
}

static void inspect(void *context, struct pair *pair, struct inspection *inspection)
{
    struct vendored_state *state = context;
    for (enum side side = 0; side < SIDE_COUNT && pair->change; side++) {
        const struct member *member = side_member(pair, side);
        const struct content *content = side_content(pair, side);
        struct evidence *evidence = &state->evidence[pair->index][side];
        if (content->state != CONTENT_WHOLE)
            continue;
        if (is_package_list(member) && content->size <= LONGEST_LIST)
            evidence->list = arena_str(inspection->scratch, content->bytes);
        else if (may_state_version(member) &&
                 str_find(content->bytes, STR("__version__")) != STR_NOT_FOUND)
            evidence->version =
                arena_str(inspection->scratch, stated_version(pair_python(pair, side)));
    }
}

/* What is gathered from one side. */
struct collector {
    struct facts *facts;
    enum side side;
    struct arena *arena;
    struct map packages; /* normalised names of all that is in a vendor folder */
};

static void add_version(struct collector *collector, const char *source, struct str name,
                        struct str version, struct str member, uint32_t line)
{
    struct fact fact = {
        .name = project_normalise(name, collector->arena),
        .variant = str_from(source),
        .value = version,
        .text = version,
        .member = member,
        .lines = {line, line},
    };
    if (name.len && version.len)
        facts_add(collector->facts, collector->side, fact);
}

static void collect_list(struct collector *collector, struct str member, struct str list)
{
    struct text_lines lines = text_lines_of(list, BREAKS_UNIVERSAL);
    for (struct str line, name, version; text_next_line(&lines, &line);) {
        line = str_head(line, min_size(str_find_byte(line, '#'), str_find_byte(line, ';')));
        if (str_cut(line, '=', &name, &version) && str_eat(&version, STR("=")))
            add_version(collector, "list", str_trim(str_head(name, str_find_byte(name, '['))),
                        str_trim(version), member, lines.number);
    }
}

/* A copy that was made with pip keeps its NAME-VERSION.dist-info. */
static void collect_info_folder(struct collector *collector, const struct member *member)
{
    struct str folder = str_dirname(member->path), stem = str_basename(folder), name, version;
    if (str_ends(member->path, STR("/METADATA")) && stem.len < folder.len &&
        member->place.area != AREA_TESTS && str_eat_end(&stem, STR(".dist-info")) &&
        str_cut(stem, '-', &name, &version))
        add_version(collector, "folder", name, version, member->path, 0);
}

static void collect(const struct vendored_state *state, struct review *review,
                    struct collector *collector)
{
    struct str previous = STR_NONE, below;
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct member *member = side_member(&review->pairs[i], collector->side);
        if (!member)
            continue;
        const struct evidence *evidence = &state->evidence[i][collector->side];
        struct str package = vendored_package(member, &below);
        if (package.len && !str_eq(package, previous))
            map_put(&collector->packages, project_normalise(package, collector->arena), 0);
        previous = package;
        if (evidence->version.len)
            add_version(collector, "module", package, evidence->version, member->path, 0);
        collect_list(collector, member->path, evidence->list);
        collect_info_folder(collector, member);
    }
}

/* A version that only one side states is no news while both have the package. */
static bool is_news(struct fact_change change, const struct collector *collectors)
{
    if (change.old && change.new)
        return version_compare(change.old->value, change.new->value) != 0;
    return !map_get(&collectors[change.new ? OLD : NEW].packages, fact_of(change)->name);
}

static void add_version_key(struct buf *key, const struct fact *fact)
{
    struct version version;
    buf_putc(key, ' ');
    if (fact && version_parse(fact->value, &version))
        version_add_canonical(key, &version, false);
    else if (fact)
        buf_add(key, fact->value);
}

/* A list and a module often say the same, though one has 2024.7.4 and the other 2024.07.04. */
static struct str change_key(struct fact_change change, struct arena *arena)
{
    struct buf key = {0};
    buf_add(&key, fact_of(change)->name);
    add_version_key(&key, change.old);
    add_version_key(&key, change.new);
    struct str result = arena_str(arena, buf_str(&key));
    buf_release(&key);
    return result;
}

static void report_version(struct review *review, struct fact_change change, struct map *reported)
{
    struct finding finding = fact_finding(FINDING_VENDORED_VERSION, change);
    struct arena *scratch = &review->scratch;
    struct str name = finding.subject;
    struct str message =
        change.old && change.new
            ? arena_printf(scratch, "%.*s %.*s → %.*s", STR_ARG(name), STR_ARG(finding.old),
                           STR_ARG(finding.new))
            : arena_printf(scratch, "%.*s %.*s (%s)", STR_ARG(name), STR_ARG(fact_of(change)->text),
                           fact_change_verb(change));
    if (!change.old || !change.new)
        finding.group = str_from(fact_change_verb(change));
    /* With a member and no lines, none of that module's changes could fold. */
    if (!fact_of(change)->lines.first)
        finding.member = STR_NONE;
    if ((*map_put(reported, change_key(change, scratch), 0))++ == 0)
        review_add(review, finding, "%.*s", STR_ARG(message));
}

static void conclude(void *context, struct review *review)
{
    struct facts facts = {0};
    struct collector collectors[SIDE_COUNT];
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        collectors[side] = (struct collector){&facts, side, &review->scratch};
        collect(context, review, &collectors[side]);
    }
    facts_compare(&facts, review);
    struct map reported = {0};
    for (size_t i = 0; i < facts.changes.len; i++)
        if (is_news(facts.changes.items[i], collectors))
            report_version(review, facts.changes.items[i], &reported);
    map_release(&reported);
    for (enum side side = 0; side < SIDE_COUNT; side++)
        map_release(&collectors[side].packages);
    facts_release(&facts);
}

const struct check check_vendored = {start, inspect, conclude};
