/*
 * Which members are only tests. It gives no finding, but sets `is_test` for the checks after it and
 * for the roles. A module in a tests folder is code like any other once such code imports it.
 */
#include <utf8proc.h>

#include "base/map.h"
#include "base/utf8.h"
#include "python/imports.h"
#include "review/check.h"

enum {
    LONGEST_PATH = 256 /* a longer one is no test, so that longer names need no look-up */
};

struct search {
    struct review *review;
    const struct str *imports; /* by pair: what its new side imports, one name a line */
    struct map by_module;      /* the last test pair of a dotted name, plus one */
    size_t *namesakes;         /* by pair: the one before it, likewise */
    VEC(size_t) importers;
    struct buf name;
};

static bool lies_in_tests(const struct member *member)
{
    return member->place.area == AREA_TESTS && member->place.scheme != SCHEME_SCRIPTS &&
           member->path.len <= LONGEST_PATH;
}

static bool may_name_test(struct str text)
{
    static const char *const words[] = {"tests", "test_", "_test", "conftest"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (str_find(text, str_from(words[i])) != STR_NOT_FOUND)
            return true;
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

static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(struct str));
}

static void inspect(void *imports, struct pair *pair, struct inspection *inspection)
{
    const struct member *member = pair->new;
    struct str text = pair->new_content.bytes;
    if (!member || pair->new_content.state != CONTENT_WHOLE)
        return;
    struct buf names = {0};
    if (member->place.language == LANGUAGE_PYTHON || member->place.scheme == SCHEME_SCRIPTS)
        if (python_may_import(text, lies_in_tests(member) ? may_name_neighbour : may_name_test))
            python_add_imports(&names, pair_python(pair, NEW));
    if (lists_modules(member) && !pair->new_content.kind.binary && may_name_test(text))
        add_words(&names, text);

    /* Python reads names in their NFKC form. */
    char *normal = bytes_are_ascii(buf_str(&names))
                       ? NULL
                       : (char *)utf8proc_NFKC((const uint8_t *)buf_cstr(&names));
    if (names.len)
        ((struct str *)imports)[pair->index] =
            arena_str(inspection->scratch, normal ? str_from(normal) : buf_str(&names));
    free(normal);
    buf_release(&names);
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

static void index_test(struct search *search, const struct pair *pair)
{
    struct str path = pair->new->place.import_path, module = module_name_of(str_basename(path));
    if (!module.len)
        return;
    name_package(&search->name, str_dirname(path));
    if (str_is(module, "__init__") && search->name.len)
        search->name.len--;
    else
        buf_add(&search->name, module);
    struct str key = arena_str(&search->review->scratch, buf_str(&search->name));
    size_t *last = map_put(&search->by_module, key, 0);
    search->namesakes[pair->index] = *last;
    *last = pair->index + 1;
}

static void reach(struct search *search, struct str module)
{
    size_t *last = map_get(&search->by_module, module);
    for (; last && *last; *last = search->namesakes[*last - 1]) {
        search->review->pairs[*last - 1].is_test = false;
        VEC_PUSH(&search->importers, *last - 1);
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

static void conclude(void *imports, struct review *review)
{
    struct search search = {review, imports};
    search.namesakes = arena_array(&review->scratch, review->pair_count, sizeof(size_t));
    for (struct pair *pair = review->pairs; pair < review->pairs + review->pair_count; pair++) {
        pair->is_test =
            (!pair->old || lies_in_tests(pair->old)) && (!pair->new || lies_in_tests(pair->new));
        if (pair->new && pair->is_test)
            index_test(&search, pair);
        else if (pair->new)
            VEC_PUSH(&search.importers, pair->index);
    }
    while (search.by_module.len && search.importers.len) {
        size_t index = search.importers.items[--search.importers.len];
        for (struct str rest = search.imports[index], name; str_next(&rest, '\n', &name);)
            follow(&search, review->pairs[index].new->place.import_path, name);
    }
    map_release(&search.by_module);
    VEC_RELEASE(&search.importers);
    buf_release(&search.name);
}

const struct check check_tests = {start, inspect, conclude};
