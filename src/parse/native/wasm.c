/* WebAssembly modules, with the tool conventions' sections for linking. */
#include "parse/native/reader.h"

enum {
    SECTION_CUSTOM = 0,
    SECTION_IMPORTS = 2,
    SECTION_EXPORTS = 7,
    SECTION_DATA = 11,
};
enum {
    DYLINK_NEEDED = 2,
    DYLINK_RUN_PATHS = 5
};
enum {
    IMPORT_TABLE = 1,
    IMPORT_MEMORY = 2,
    IMPORT_GLOBAL = 3,
    IMPORT_TAG = 4,
};

bool wasm_recognise(struct str head)
{
    return head.len >= 8 && str_starts(head, STR("\0asm"));
}

static struct str read_sized(struct cursor *cursor)
{
    return cursor_bytes(cursor, read_leb128(cursor));
}

static void skip_value_type(struct cursor *cursor)
{
    uint8_t type = cursor_u8(cursor);
    if (type == 0x63 || type == 0x64) /* a reference, and then to what */
        read_leb128(cursor);
}

static void skip_import_type(struct cursor *cursor)
{
    uint8_t kind = cursor_u8(cursor);
    if (kind == IMPORT_TABLE || kind == IMPORT_GLOBAL)
        skip_value_type(cursor);
    if (kind == IMPORT_TAG)
        cursor_skip(cursor, 1);
    uint64_t flags = read_leb128(cursor); /* or an index, or a global's mutability */
    if (kind == IMPORT_TABLE || kind == IMPORT_MEMORY)
        for (uint64_t limits = 1 + (flags & 1); limits; limits--)
            read_leb128(cursor);
    cursor->failed |= kind > IMPORT_TAG;
}

/* A vector of imports, of exports, or of bare names. */
static bool read_names(struct native_reader *reader, struct str bytes, enum fact_kind kind)
{
    struct cursor cursor = cursor_at(bytes, 0);
    for (uint64_t left = read_leb128(&cursor); left && !cursor.failed; left--) {
        if (kind == FACT_IMPORT)
            read_sized(&cursor); /* the module, mostly "env" */
        struct str name = read_sized(&cursor);
        if (!reader_add(reader, kind, str_head(name, str_find_byte(name, '\0'))))
            return false;
        if (kind == FACT_IMPORT)
            skip_import_type(&cursor);
        if (kind == FACT_EXPORT) {
            cursor_skip(&cursor, 1);
            read_leb128(&cursor);
        }
    }
    return !cursor.failed;
}

static bool read_custom(struct native_reader *reader, struct str bytes)
{
    struct cursor cursor = cursor_at(bytes, 0);
    struct str name = read_sized(&cursor);
    if (str_is(name, "linking"))
        reader->native->role = ROLE_OBJECT;
    if (str_starts(name, STR("dylink")))
        reader->native->role = ROLE_LIBRARY;
    while (str_is(name, "dylink.0") && cursor_left(&cursor)) {
        uint8_t type = cursor_u8(&cursor);
        struct str part = read_sized(&cursor);
        if ((type == DYLINK_NEEDED || type == DYLINK_RUN_PATHS) &&
            !read_names(reader, part, type == DYLINK_NEEDED ? FACT_LINK : FACT_RUN_PATH))
            return false;
    }
    return !cursor.failed;
}

void wasm_read(struct native_reader *reader, struct str bytes)
{
    struct cursor cursor = cursor_at(bytes, 4);
    reader->native->role = ROLE_PROGRAM;
    reader_add(reader, FACT_ARCHITECTURE, STR("wasm32"));
    if (cursor_u32(&cursor) != 1) {
        reader_fail(reader, "it is a component, or of an unknown version");
        return;
    }
    while (cursor_left(&cursor)) {
        uint8_t id = cursor_u8(&cursor);
        struct str section = read_sized(&cursor);
        if (id == SECTION_CUSTOM)
            cursor.failed |= !read_custom(reader, section);
        else if (id == SECTION_IMPORTS || id == SECTION_EXPORTS)
            cursor.failed |=
                !read_names(reader, section, id == SECTION_IMPORTS ? FACT_IMPORT : FACT_EXPORT);
        else if (id == SECTION_DATA)
            embedded_scan(reader, section);
    }
    if (cursor.failed)
        reader_fail(reader, "a section is cut short");
}
