#include "parse/native/reader.h"

/* Of any kind but symbols. Each of these may become a finding, and real binaries have a few. */
enum {
    MOST_FACTS = 1000
};

bool reader_fail(struct native_reader *reader, const char *problem)
{
    if (!reader->native->problem)
        reader->native->problem = problem;
    return false;
}

static bool spend(struct native_reader *reader, size_t cost)
{
    if (cost >= reader->allowance) {
        reader->allowance = 0;
        return reader_fail(reader, "its tables hold too many names");
    }
    reader->allowance -= cost;
    return true;
}

struct str reader_name(struct native_reader *reader, struct str table, uint64_t offset)
{
    struct str rest = bytes_within(table, offset, reader->allowance);
    struct str name = str_head(rest, str_find_byte(rest, '\0'));
    if (!spend(reader, name.len + 1))
        return STR_NONE;
    if (name.len == rest.len) {
        reader_fail(reader, "a name lies outside its table");
        return STR_NONE;
    }
    return name;
}

bool reader_add_versioned(struct native_reader *reader, enum fact_kind kind, struct str name,
                          struct str version)
{
    if (!name.ptr || !spend(reader, sizeof(struct native_fact) + name.len + version.len))
        return false;
    if (kind < FACT_IMPORT && reader->native->facts[kind].len >= MOST_FACTS)
        return reader_fail(reader, "it names too many libraries, paths or versions");
    if (name.len)
        VEC_PUSH(&reader->native->facts[kind], (struct native_fact){name, version, reader->slice});
    return true;
}

bool reader_add(struct native_reader *reader, enum fact_kind kind, struct str name)
{
    return reader_add_versioned(reader, kind, name, STR_NONE);
}

void reader_add_machine(struct native_reader *reader, const struct machine *table, uint32_t code)
{
    while (table->name && table->code != code)
        table++;
    reader_add(reader, FACT_ARCHITECTURE,
               table->name ? str_from(table->name)
                           : arena_printf(&reader->native->arena, "machine-%#x", code));
}
