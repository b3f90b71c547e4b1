/* What the readers of the binary formats share. For this folder alone. */
#ifndef WHL_PARSE_NATIVE_READER_H
#define WHL_PARSE_NATIVE_READER_H

#include "base/cursor.h"
#include "parse/native.h"

/*
 * Entries of a table may all point at one long name, so names and facts are paid for from an
 * allowance that grows with the file. When it is spent, nothing more is read.
 */
struct native_reader {
    struct native *native;
    uint32_t slice; /* the bit of the slice being read */
    size_t allowance;
    size_t scan_allowance; /* the same for constant data, as segments may overlap */
};

struct machine {
    uint32_t code;
    const char *name;
};

/* Notes the first problem, a static text, and is false. */
bool reader_fail(struct native_reader *reader, const char *problem);

/* The NUL-terminated name at `offset` in `table`. If there is none: NULL `ptr`, and a problem. */
struct str reader_name(struct native_reader *reader, struct str table, uint64_t offset);

/* Both borrow the texts and skip an empty name. False if `name.ptr` is NULL or all is spent. */
bool reader_add(struct native_reader *reader, enum fact_kind kind, struct str name);
bool reader_add_versioned(struct native_reader *reader, enum fact_kind kind, struct str name,
                          struct str version);

/* Adds the architecture. The table ends with a NULL name. */
void reader_add_machine(struct native_reader *reader, const struct machine *table, uint32_t code);

/* The part of `bytes` that lies in this range, which may be less than was asked for. */
static inline struct str bytes_within(struct str bytes, uint64_t offset, uint64_t size)
{
    struct str rest = str_skip(bytes, offset < bytes.len ? (size_t)offset : bytes.len);
    return str_head(rest, size < rest.len ? (size_t)size : rest.len);
}

static inline uint64_t read_leb128(struct cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = cursor_u8(cursor);
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (!(byte & 0x80))
            return value;
    }
    cursor->failed = true;
    return 0;
}

bool elf_recognise(struct str head);
void elf_read(struct native_reader *reader, struct str bytes);

bool macho_recognise(struct str head);
void macho_read(struct native_reader *reader, struct str bytes);

/* The tables of Mach-O symbols that dyld reads. */
bool macho_read_export_trie(struct native_reader *reader, struct str trie);
bool macho_read_bindings(struct native_reader *reader, struct str opcodes);
bool macho_read_chained_imports(struct native_reader *reader, struct str fixups);

bool pe_recognise(struct str head, uint64_t size);
void pe_read(struct native_reader *reader, struct str bytes);

bool wasm_recognise(struct str head);
void wasm_read(struct native_reader *reader, struct str bytes);

bool archive_recognise(struct str head);
void archive_read(struct native_reader *reader, struct str bytes);

/* Adds the libraries whose version strings are in this constant data. Add the own name first. */
void embedded_scan(struct native_reader *reader, struct str constants);

#endif
