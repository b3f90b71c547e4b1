/*
 * Native code, known by its bytes: ELF, Mach-O, PE, WebAssembly and static libraries, all described
 * alike. The description comes from the tables that the system's loader reads.
 */
#ifndef WHL_PARSE_NATIVE_H
#define WHL_PARSE_NATIVE_H

#include "base/alloc.h"
#include "base/arena.h"
#include "base/buf.h"

enum native_format {
    NATIVE_NONE,
    NATIVE_ELF,
    NATIVE_MACHO,
    NATIVE_PE,
    NATIVE_WASM,
    NATIVE_ARCHIVE,
};

enum native_role {
    ROLE_UNKNOWN,
    ROLE_LIBRARY,
    ROLE_PROGRAM,
    ROLE_OBJECT,
};

/* Whether an ELF file asks for an executable stack. */
enum native_stack {
    STACK_PLAIN,
    STACK_BY_OMISSION, /* it does not say, on a machine where that means yes */
    STACK_EXECUTABLE,
};

/* In the order of a description, symbols last. Only those that say so have a `version`. */
enum fact_kind {
    FACT_ARCHITECTURE,
    FACT_OWN_NAME, /* the soname, install name or DLL name */
    FACT_LOADER,
    FACT_MINIMUM, /* "glibc" or "macOS", and the oldest `version` that will do */
    FACT_LINK,    /* in lower case for PE, where case does not count */
    FACT_RUN_PATH,
    FACT_EMBEDDED, /* a well-known library whose `version` string is in the binary */
    FACT_IMPORT,
    FACT_EXPORT,
    FACT_KIND_COUNT
};

struct native_fact {
    struct str name, version;
    uint32_t slices; /* a bit for each slice that it holds for; most binaries have one slice */
};

/* Sorted by fact_compare, without repeats. */
struct native_facts {
    struct native_fact *items;
    size_t len, cap;
};

/* Zeroed, it is not native code. It borrows from the bytes that it describes. */
struct native {
    enum native_format format;
    enum native_role role;
    struct native_facts facts[FACT_KIND_COUNT];
    struct str search_order; /* the run paths as the loader tries them */
    enum native_stack stack;
    uint32_t slices;     /* the bits of all its slices */
    const char *problem; /* a static text that says why facts are missing, or NULL */
    struct arena arena;
};

/* Looks at the headers alone. `head` is the start, or all, of a file of `size` bytes. */
enum native_format native_format_of(struct str head, uint64_t size);

/* Describes as much as can be read. Time and memory are linear in `head`. */
void native_read(struct native *native, struct str head, uint64_t size);

void native_release(struct native *native);

/* By name, then by version. */
int fact_compare(const void *a, const void *b);

/* "ELF", "Mach-O", "PE", "WebAssembly" or "ar". */
const char *native_format_name(enum native_format format);

/* Appends "ELF library", "PE program" or the like. */
void native_add_type(const struct native *native, struct buf *out);

/* Appends the name, the version, and "(arm64 only)" if some slices lack the fact. */
void native_add_fact(const struct native *native, const struct native_fact *fact, struct buf *out);

/* What a fact of this kind is called: "links", "run path". */
const char *fact_label(enum fact_kind kind);

/*
 * For a name that ends in .so (with or without version numbers), .dylib, .dll, .pyd, .a, .lib or
 * .exe, appends `path` without the hashes, version numbers and ABI tag of its base name:
 *
 *     demo.libs/libfoo-1a2b3c4d.so.5.1      demo.libs/libfoo.so
 *     demo/_core.cp311-win_amd64.pyd        demo/_core.pyd
 *
 * For any other path it is false and appends nothing.
 */
bool native_stable_name(struct str path, struct buf *out);

#endif
