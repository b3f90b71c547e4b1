#include "parse/native.h"

#include "parse/native/reader.h"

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
    return archive_recognise(head) ? NATIVE_ARCHIVE : NATIVE_NONE;
}

int fact_compare(const void *a, const void *b)
{
    const struct native_fact *first = a, *second = b;
    int order = str_cmp(first->name, second->name);
    return order ? order : str_cmp(first->version, second->version);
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
        [NATIVE_ELF] = elf_read,
        [NATIVE_MACHO] = macho_read,
        [NATIVE_PE] = pe_read,
        [NATIVE_ARCHIVE] = archive_read,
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
    for (size_t kind = 0; kind < FACT_KIND_COUNT; kind++)
        sort_and_merge(&native->facts[kind]);
}

void native_release(struct native *native)
{
    for (size_t kind = 0; kind < FACT_KIND_COUNT; kind++)
        VEC_RELEASE(&native->facts[kind]);
    arena_release(&native->arena);
}

const char *native_format_name(enum native_format format)
{
    static const char *const names[] = {
        [NATIVE_NONE] = "data", [NATIVE_ELF] = "ELF",    [NATIVE_MACHO] = "Mach-O",
        [NATIVE_PE] = "PE",     [NATIVE_ARCHIVE] = "ar",
    };
    return names[format];
}

void native_add_type(const struct native *native, struct buf *out)
{
    static const char *const roles[] = {
        [ROLE_UNKNOWN] = "file",
        [ROLE_LIBRARY] = "library",
        [ROLE_PROGRAM] = "program",
        [ROLE_OBJECT] = "object file",
    };
    if (native->format == NATIVE_ARCHIVE)
        buf_puts(out, "static library");
    else
        buf_printf(out, "%s %s", native_format_name(native->format), roles[native->role]);
}

void native_add_fact(const struct native *native, const struct native_fact *fact, struct buf *out)
{
    buf_add(out, fact->name);
    if (fact->version.len) {
        buf_putc(out, ' ');
        buf_add(out, fact->version);
    }

    const struct native_facts *machines = &native->facts[FACT_ARCHITECTURE];
    if (fact->slices == native->slices)
        return;
    size_t named = 0;
    for (size_t i = 0; i < machines->len; i++) {
        const struct native_fact *machine = &machines->items[i];
        if (machine != fact && (machine->slices & fact->slices)) {
            buf_puts(out, named++ ? ", " : " (");
            buf_add(out, machine->name);
        }
    }
    if (named)
        buf_puts(out, " only)");
}

const char *fact_label(enum fact_kind kind)
{
    static const char *const labels[] = {
        [FACT_ARCHITECTURE] = "architecture",
        [FACT_OWN_NAME] = "name",
        [FACT_LOADER] = "loader",
        [FACT_MINIMUM] = "needs",
        [FACT_LINK] = "links",
        [FACT_RUN_PATH] = "run path",
        [FACT_EMBEDDED] = "embeds",
        [FACT_IMPORT] = "imports",
        [FACT_EXPORT] = "exports",
    };
    return labels[kind];
}
