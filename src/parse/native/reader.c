#include "parse/native/reader.h"

#include "parse/terms.h"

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

/* The allowance of a reader. A name is paid for twice: when it is read and when it is kept. */
enum {
    ALLOWANCE_PER_BYTE = 6,
    LEAST_ALLOWANCE = 64 << 10,
    MOST_ALLOWANCE = 384 << 20,
};

enum native_format native_format_of(struct str head, uint64_t size)
{
    if (elf_recognise(head))
        return NATIVE_ELF;
    if (macho_recognise(head))
        return NATIVE_MACHO;
    if (pe_recognise(head, size))
        return NATIVE_PE;
    if (wasm_recognise(head))
        return NATIVE_WASM;
    return archive_recognise(head) ? NATIVE_ARCHIVE : NATIVE_NONE;
}

static void sort_and_merge(struct native_facts *facts)
{
    VEC_SORT(facts, fact_compare);
    size_t kept = 0;
    for (size_t i = 0; i < facts->len; i++) {
        if (kept && fact_compare(&facts->items[kept - 1], &facts->items[i]) == 0)
            facts->items[kept - 1].slices |= facts->items[i].slices;
        else
            facts->items[kept++] = facts->items[i];
    }
    facts->len = kept;
}

void native_read(struct native *native, struct str head, uint64_t size)
{
    static void (*const readers[])(struct native_reader *, struct str) = {
        [NATIVE_ELF] = elf_read,   [NATIVE_MACHO] = macho_read,     [NATIVE_PE] = pe_read,
        [NATIVE_WASM] = wasm_read, [NATIVE_ARCHIVE] = archive_read,
    };
    *native = (struct native){.format = native_format_of(head, size), .slices = 1};
    if (native->format == NATIVE_NONE)
        return;

    size_t paying = min_size(head.len, MOST_ALLOWANCE / ALLOWANCE_PER_BYTE);
    struct native_reader reader = {
        .native = native,
        .slice = 1,
        .allowance = LEAST_ALLOWANCE + paying * ALLOWANCE_PER_BYTE,
        .scan_allowance = head.len,
    };
    readers[native->format](&reader, head);
    struct terms paths = {0};
    for (size_t i = 0; i < native->facts[FACT_RUN_PATH].len; i++)
        VEC_PUSH(&paths, native->facts[FACT_RUN_PATH].items[i].name);
    native->search_order = terms_join(&paths, ":", &native->arena);
    for (size_t kind = 0; kind < FACT_KIND_COUNT; kind++)
        sort_and_merge(&native->facts[kind]);
}
