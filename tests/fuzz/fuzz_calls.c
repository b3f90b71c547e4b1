/* The input is two sources with a form feed between them. */
#include "fuzz.h"
#include "python/calls/calls.h"

static void check_site(const struct python_calls *calls, const struct python_site *site,
                       size_t size)
{
    REQUIRE(site->symbol < calls->symbols.len);
    REQUIRE(site->first_line >= 1 && site->first_line <= site->last_line);
    REQUIRE(site->last_line <= 2 * size + 1);
}

static struct python_calls *read_calls(struct str source)
{
    struct map packages = {0};
    map_put(&packages, STR("demo"), 0);
    struct python_file *file = python_file_open(source);
    struct python_calls *calls = python_calls_read(python_file_read(file), &packages);
    REQUIRE(calls->problem || !file->problem);
    python_file_free(file);
    map_release(&packages);
    REQUIRE(str_is(calls->symbols.items[PYTHON_TOP_LEVEL].path, "@"));
    for (size_t i = 0; i < calls->uses.len; i++) {
        check_site(calls, &calls->uses.items[i].site, source.len);
        REQUIRE(calls->uses.items[i].name.len);
    }
    for (size_t i = 0; i < calls->links.len; i++)
        check_site(calls, &calls->links.items[i].site, source.len);
    for (uint32_t i = 0; i < calls->symbols.len; i++)
        REQUIRE(python_calls_find(calls, calls->symbols.items[i].path) == i);
    return calls;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str sources[2];
    str_cut((struct str){(const char *)data, size}, '\f', &sources[0], &sources[1]);
    struct python_calls *old = read_calls(sources[0]), *again = read_calls(sources[0]),
                        *new = read_calls(sources[1]);
    python_calls_compare(old, again);
    for (size_t i = 0; i < again->uses.len; i++)
        REQUIRE(!old->uses.items[i].site.differs && !again->uses.items[i].site.differs);
    python_calls_compare(old, new);
    free(old);
    free(again);
    free(new);
    return 0;
}
