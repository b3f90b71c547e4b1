#include "parse/native.h"

int fact_compare(const void *a, const void *b)
{
    const struct native_fact *first = a, *second = b;
    int order = str_cmp(first->name, second->name);
    return order ? order : str_cmp(first->version, second->version);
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
        [NATIVE_NONE] = "data", [NATIVE_ELF] = "ELF",          [NATIVE_MACHO] = "Mach-O",
        [NATIVE_PE] = "PE",     [NATIVE_WASM] = "WebAssembly", [NATIVE_ARCHIVE] = "ar",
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
