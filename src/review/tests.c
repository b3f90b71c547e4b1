/*
 * Which members are only tests. It gives no finding, but sets `is_test` for the checks after it and
 * for the roles. A module in a tests folder is code like any other once such code imports it.
 */
#include "archive/cache.h"
#include "base/map.h"
#include "base/utf8.h"
#include "python/imports.h"
#include "review/check.h"

enum {
    LONGEST_PATH = 256 /* a longer one is no test, so that longer names need no look-up */
};

/* Of a pair: what each side imports that may be a test, one name a line. */
struct imports {
    struct str names[SIDE_COUNT];
};

struct tests {
    struct imports *imports; /* by pair */
    bool is_settled;         /* only tests are still to come, so no import can reach one of them */
};

struct namesake {
    size_t pair;
    size_t before; /* the link before it, plus one */
};

struct search {
    struct review *review;
    enum side side;
    struct map by_module; /* the last link of a dotted name, or of "PACKAGE.*", plus one */
    VEC(struct namesake) links;
    VEC(size_t) importers;
    struct buf name;
};

static bool lies_in_tests(const struct member *member)
{
    return member->place.area == AREA_TESTS && member->place.scheme != SCHEME_SCRIPTS &&
           member->path.len <= LONGEST_PATH;
}

static bool was_in_tests(const struct pair *pair)
{
    return lies_in_tests(pair->old ? pair->old : pair->new);
}

static bool may_name_test(struct str text)
{
    struct str rest = text;
    for (size_t at; (at = str_find(rest, STR("test"))) != STR_NOT_FOUND;) {
        struct str before = str_head(rest, at);
        rest = str_skip(rest, at + strlen("test"));
        if (str_starts(rest, STR("s")) || str_starts(rest, STR("_")) ||
            str_ends(before, STR("_")) || str_ends(before, STR("conf")))
            return true;
    }
    return !bytes_are_ascii(text);
}

/* From inside a tests folder, a relative import needs none of those words. */
static bool may_name_neighbour(struct str text)
{
    for (struct str rest = text, before; str_cut(rest, '.', &before, &rest);)
        if (!before.len || !ascii_is_alnum(before.ptr[before.len - 1]) ||
            str_ends(before, STR("from")))
            return true;
    return may_name_test(text);
}

/* Files that name modules for Python to import, and scripts, whose language nothing tells. */
static bool lists_modules(const struct member *member)
{
    return member->place.scheme == SCHEME_SCRIPTS || member->place.language == LANGUAGE_PTH ||
           member->place.language == LANGUAGE_START ||
           str_ends(member->path, STR("-info/entry_points.txt"));
}

static void add_words(struct buf *out, struct str text)
{
    for (const char *at = text.ptr; at < text.ptr + text.len; at++)
        buf_putc(out, ascii_is_alnum(*at) || *at == '_' || *at == '.' || *at & 128 ? *at : '\n');
}

/* NULL if the wheel has no tests, so that imports do not matter. */
static void *start(struct review *review)
{
    struct tests *tests = NULL;
    for (size_t i = 0; i < review->pair_count && !tests; i++)
        if (lies_in_tests(pair_member(&review->pairs[i])) || was_in_tests(&review->pairs[i]))
            tests = arena_array(&review->scratch, 1, sizeof *tests);
    if (tests)
        tests->imports = arena_array(&review->scratch, review->pair_count, sizeof *tests->imports);
    return tests;
}

/* Python reads names in their NFKC form. Each goes by itself, since a string need not be UTF-8. */
static struct str keep_names(struct str names, bool (*matters)(struct str name),
                             struct arena *arena)
{
    struct buf normal = {0};
    for (struct str name; str_next(&names, '\n', &name);) {
        if (!matters(name))
            continue;
        utf8_add_normal(&normal, name, UTF8_NFKC);
        buf_putc(&normal, '\n');
    }
    struct str kept = normal.len ? arena_str(arena, buf_str(&normal)) : STR_NONE;
    buf_release(&normal);
    return kept;
}

static struct str imports_of(struct pair *pair, enum side side, struct arena *arena)
{
    const struct member *member = side_member(pair, side);
    const struct content *content = side_content(pair, side);
    if (!member || content->state != CONTENT_WHOLE)
        return STR_NONE;
    if (member->cache && member->cache->imports)
        return str_from(member->cache->imports);
    struct buf names = {0};
    bool (*matters)(struct str) = lies_in_tests(member) ? may_name_neighbour : may_name_test;
    if ((member->place.language == LANGUAGE_PYTHON || member->place.scheme == SCHEME_SCRIPTS) &&
        python_may_import(content->bytes, matters))
        python_add_imports(&names, pair_python(pair, side));
    if (lists_modules(member) && !content->kind.binary && may_name_test(content->bytes))
        add_words(&names, content->bytes);
    struct str kept = keep_names(buf_str(&names), matters, arena);
    if (member->cache)
        member->cache->imports = strdup(kept.len ? kept.ptr : "");
    buf_release(&names);
    return kept;
}

static bool imports_alike(struct pair *pair, struct str new_names)
{
    const struct member *member = pair->new;
    if (!member || !pair->old || !str_eq(pair->old->path, member->path))
        return false;
    /* A star may come from a string, and so from the docstring. */
    bool heading_counts = member->place.language != LANGUAGE_PYTHON || lists_modules(member) ||
                          str_find_byte(new_names, '*') != STR_NOT_FOUND;
    return pair->same_content || (!heading_counts && pair_same_below_heading(pair));
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    const struct tests *tests = state;
    if (!tests || tests->is_settled)
        return;
    struct str *names = tests->imports[pair->index].names;
    names[NEW] = imports_of(pair, NEW, inspection->scratch);
    names[OLD] =
        imports_alike(pair, names[NEW]) ? names[NEW] : imports_of(pair, OLD, inspection->scratch);
}

/* Sets `name` to the dotted name of a folder, with a dot after it. */
static void name_package(struct buf *name, struct str folder)
{
    name->len = 0;
    while (folder.len) {
        buf_add(name, path_take_name(&folder));
        buf_putc(name, '.');
    }
}

static void add_name(struct search *search, const struct pair *pair)
{
    struct str key = arena_str(&search->review->scratch, buf_str(&search->name));
    size_t *last = map_put(&search->by_module, key, 0);
    VEC_PUSH(&search->links, (struct namesake){pair->index, *last});
    *last = search->links.len;
}

static void index_test(struct search *search, const struct pair *pair)
{
    struct str path = side_member(pair, search->side)->place.import_path;
    struct str module = module_name_of(str_basename(path));
    if (!module.len)
        return;
    name_package(&search->name, str_dirname(path));
    /* A star, or a name that is computed, may reach all of a tests folder. */
    if (area_of(str_head(path, path.len - str_basename(path).len)) == AREA_TESTS) {
        buf_putc(&search->name, '*');
        add_name(search, pair);
        search->name.len--;
    }
    if (str_is(module, "__init__") && search->name.len)
        search->name.len--;
    else
        buf_add(&search->name, module);
    add_name(search, pair);
}

static bool *verdict(struct pair *pair, enum side side)
{
    return side == OLD ? &pair->was_test : &pair->is_test;
}

static void reach(struct search *search, struct str module)
{
    size_t *last = map_get(&search->by_module, module);
    for (; last && *last; *last = search->links.items[*last - 1].before) {
        size_t index = search->links.items[*last - 1].pair;
        *verdict(&search->review->pairs[index], search->side) = false;
        VEC_PUSH(&search->importers, index);
    }
}

/* An import runs each package on the way. */
static void follow(struct search *search, struct str path, struct str name)
{
    struct str folder = STR_NONE;
    for (path = str_head(path, LONGEST_PATH); str_eat(&name, STR("."));)
        folder = path = str_dirname(path);
    name_package(&search->name, folder);
    buf_add(&search->name, str_head(name, LONGEST_PATH));
    for (name = buf_str(&search->name); name.len;) {
        reach(search, name);
        size_t dot = str_rfind_byte(name, '.');
        name.len = dot == STR_NOT_FOUND ? 0 : dot;
    }
}

static void search_side(const struct imports *imports, struct review *review, enum side side)
{
    struct search search = {review, side};
    for (struct pair *pair = review->pairs; pair < review->pairs + review->pair_count; pair++) {
        bool is_test = *verdict(pair, side) =
            was_in_tests(pair) && (side == OLD || lies_in_tests(pair_member(pair)));
        if (side_member(pair, side) && is_test)
            index_test(&search, pair);
        else if (imports[pair->index].names[side].len)
            VEC_PUSH(&search.importers, pair->index);
    }
    while (search.by_module.len && search.importers.len) {
        size_t index = search.importers.items[--search.importers.len];
        for (struct str rest = imports[index].names[side], name; str_next(&rest, '\n', &name);)
            follow(&search, side_member(&review->pairs[index], side)->place.import_path, name);
    }
    map_release(&search.by_module);
    VEC_RELEASE(&search.importers);
    buf_release(&search.name);
    VEC_RELEASE(&search.links);
}

/* Also between the waves, from the pairs that have been inspected by then. */
static void conclude(void *state, struct review *review)
{
    struct tests *tests = state;
    if (!tests || tests->is_settled)
        return;
    for (enum side side = OLD; side <= NEW; side++)
        search_side(tests->imports, review, side);
    tests->is_settled = true;
    for (struct pair *pair = review->pairs; pair < review->pairs + review->pair_count; pair++)
        tests->is_settled &= pair->turn == PAIR_DONE || (pair->is_test && pair->was_test);
}

const struct check check_tests = {start, inspect, conclude, conclude};
