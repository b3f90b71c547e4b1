/* Mach-O: the slices of a universal file, their load commands and the classic symbol table. */
#include "parse/native/reader.h"

#define MAGIC_32 0xfeedfaceU
#define MAGIC_64 0xfeedfacfU
#define UNIVERSAL_32 0xcafebabeU
#define UNIVERSAL_64 0xcafebabfU
#define LC_REQUIRED 0x80000000U

/* Java's class files have the same magic, and then a version of 45 or more. */
enum {
    MOST_SLICES = 32
};

enum {
    MH_OBJECT = 1,
    MH_EXECUTE = 2,
    MH_DYLIB = 6,
    MH_BUNDLE = 8
};
enum {
    N_EXT = 0x01,
    N_TYPE = 0x0e,
    N_PEXT = 0x10,
    N_STAB = 0xe0
};
enum {
    VM_PROT_WRITE = 2,
    S_ATTR_SOME_INSTRUCTIONS = 0x400
};

/* Without the LC_REQUIRED bit. */
enum {
    LC_SEGMENT = 0x01,
    LC_SYMTAB = 0x02,
    LC_LOAD_DYLIB = 0x0c,
    LC_ID_DYLIB = 0x0d,
    LC_LOAD_DYLINKER = 0x0e,
    LC_LOAD_WEAK_DYLIB = 0x18,
    LC_SEGMENT_64 = 0x19,
    LC_RPATH = 0x1c,
    LC_REEXPORT_DYLIB = 0x1f,
    LC_LAZY_LOAD_DYLIB = 0x20,
    LC_DYLD_INFO = 0x22,
    LC_LOAD_UPWARD_DYLIB = 0x23,
    LC_VERSION_MIN_MACOSX = 0x24,
    LC_VERSION_MIN_IPHONEOS = 0x25,
    LC_BUILD_VERSION = 0x32,
    LC_DYLD_EXPORTS_TRIE = 0x33,
    LC_DYLD_CHAINED_FIXUPS = 0x34,
};

enum {
    PLATFORM_MACOS = 1,
    PLATFORM_IOS = 2
};

struct macho {
    struct native_reader *reader;
    struct str bytes;
    bool big_endian;
    size_t word; /* the width of an address: 4 or 8 */
    struct str symbols, strings, export_trie, bindings, lazy_bindings, fixups;
    VEC(struct str) constants;
};

static const struct machine machines[] = {
    {7, "i386"},
    {0x01000007, "x86_64"},
    {12, "arm"},
    {0x0100000c, "arm64"},
    {0x0200000c, "arm64_32"},
    {18, "ppc"},
    {0x01000012, "ppc64"},
    {0, NULL},
};

/* A cursor after the magic number of a single slice. `*word` is zero if there is none. */
static struct cursor open_slice(struct str bytes, size_t *word)
{
    struct cursor cursor = cursor_at(bytes, 0);
    cursor.big_endian = str_starts(bytes, STR("\xfe"));
    uint32_t magic = cursor_u32(&cursor);
    *word = magic == MAGIC_64 ? 8 : magic == MAGIC_32 ? 4 : 0;
    return cursor;
}

/* A cursor at the slice table of a universal file. `*count` is zero if it is not one. */
static struct cursor open_universal(struct str bytes, size_t *word, uint32_t *count)
{
    struct cursor cursor = {.data = bytes, .big_endian = true};
    uint32_t magic = cursor_u32(&cursor);
    *word = magic == UNIVERSAL_64 ? 8 : 4;
    *count = cursor_u32(&cursor);
    if ((magic != UNIVERSAL_32 && magic != UNIVERSAL_64) || *count > MOST_SLICES)
        *count = 0;
    return cursor;
}

bool macho_recognise(struct str head)
{
    size_t word, table_word;
    uint32_t slices;
    open_slice(head, &word);
    open_universal(head, &table_word, &slices);
    return word || slices;
}

/* Reads an offset and a count of entries, and gives that part of the slice. */
static struct str read_table(const struct macho *macho, struct cursor *command, size_t entry_size)
{
    uint64_t offset = cursor_u32(command), size = (uint64_t)cursor_u32(command) * entry_size;
    struct str table = bytes_within(macho->bytes, offset, size);
    if (table.len < size)
        reader_fail(macho->reader, "a symbol table lies past its end");
    return table;
}

static void add_name(const struct macho *macho, struct cursor *command, enum fact_kind kind)
{
    reader_add(macho->reader, kind, reader_name(macho->reader, command->data, cursor_u32(command)));
}

static void add_minimum(const struct macho *macho, struct cursor *command, uint32_t platform)
{
    static const char *const platforms[] = {
        "Apple OS", "macOS",        "iOS",           "tvOS",           "watchOS",
        "bridgeOS", "Mac Catalyst", "iOS simulator", "tvOS simulator", "watchOS simulator",
    };
    struct arena *arena = &macho->reader->native->arena;
    uint32_t packed = cursor_u32(command), major = packed >> 16, minor = packed >> 8 & 0xff;
    struct str version = packed & 0xff
                             ? arena_printf(arena, "%u.%u.%u", major, minor, packed & 0xff)
                             : arena_printf(arena, "%u.%u", major, minor);
    const char *name = platforms[platform < COUNT_OF(platforms) ? platform : 0];
    reader_add_versioned(macho->reader, FACT_MINIMUM, str_from(name), version);
}

/* Notes the sections that hold neither code nor variables. */
static void read_segment(struct macho *macho, struct cursor *command, size_t word)
{
    cursor_skip(command, 16 + 4 * word + 4);
    bool writable = cursor_u32(command) & VM_PROT_WRITE;
    uint32_t sections = cursor_u32(command);
    cursor_skip(command, 4);
    for (; sections && !writable && !command->failed; sections--) {
        cursor_skip(command, 32 + word);
        uint64_t size = cursor_uint(command, word), offset = cursor_u32(command);
        cursor_skip(command, 12);
        uint32_t flags = cursor_u32(command);
        cursor_skip(command, 4 + word);
        if (offset && !(flags & S_ATTR_SOME_INSTRUCTIONS))
            VEC_PUSH(&macho->constants, bytes_within(macho->bytes, offset, size));
    }
}

static void read_command(struct macho *macho, uint32_t type, struct cursor *command)
{
    switch (type) {
    case LC_LOAD_DYLIB:
    case LC_LOAD_WEAK_DYLIB:
    case LC_REEXPORT_DYLIB:
    case LC_LAZY_LOAD_DYLIB:
    case LC_LOAD_UPWARD_DYLIB:
        add_name(macho, command, FACT_LINK);
        break;
    case LC_ID_DYLIB:
        add_name(macho, command, FACT_OWN_NAME);
        break;
    case LC_LOAD_DYLINKER:
        add_name(macho, command, FACT_LOADER);
        break;
    case LC_RPATH:
        add_name(macho, command, FACT_RUN_PATH);
        break;
    case LC_VERSION_MIN_MACOSX:
    case LC_VERSION_MIN_IPHONEOS:
        add_minimum(macho, command, type == LC_VERSION_MIN_MACOSX ? PLATFORM_MACOS : PLATFORM_IOS);
        break;
    case LC_BUILD_VERSION:
        add_minimum(macho, command, cursor_u32(command));
        break;
    case LC_SEGMENT:
    case LC_SEGMENT_64:
        read_segment(macho, command, type == LC_SEGMENT ? 4 : 8);
        break;
    case LC_SYMTAB:
        macho->symbols = read_table(macho, command, 8 + macho->word);
        macho->strings = read_table(macho, command, 1);
        break;
    case LC_DYLD_INFO: /* the rebases and the weak bindings name nothing from outside */
        cursor_skip(command, 8);
        macho->bindings = read_table(macho, command, 1);
        cursor_skip(command, 8);
        macho->lazy_bindings = read_table(macho, command, 1);
        macho->export_trie = read_table(macho, command, 1);
        break;
    case LC_DYLD_EXPORTS_TRIE:
        macho->export_trie = read_table(macho, command, 1);
        break;
    case LC_DYLD_CHAINED_FIXUPS:
        macho->fixups = read_table(macho, command, 1);
        break;
    default:
        break;
    }
}

static bool read_commands(struct macho *macho, struct cursor *cursor, uint32_t count)
{
    for (; count; count--) {
        struct cursor command = *cursor;
        uint32_t type = cursor_u32(&command) & ~LC_REQUIRED, size = cursor_u32(&command);
        command.data = cursor_bytes(cursor, size);
        command.at = 8;
        if (cursor->failed || size < 8)
            return false;
        read_command(macho, type, &command);
        if (command.failed)
            return false;
    }
    return true;
}

/* Where there is an export trie, dyld goes by that. */
static void read_symbol_table(const struct macho *macho)
{
    struct cursor cursor = {.data = macho->symbols, .big_endian = macho->big_endian};
    while (cursor_left(&cursor) >= 8 + macho->word) {
        uint32_t name = cursor_u32(&cursor);
        uint8_t type = cursor_u8(&cursor);
        cursor_skip(&cursor, 3 + macho->word);
        bool defined = type & N_TYPE;
        if ((type & (N_STAB | N_PEXT | N_EXT)) == N_EXT && !(defined && macho->export_trie.len))
            reader_add(macho->reader, defined ? FACT_EXPORT : FACT_IMPORT,
                       reader_name(macho->reader, macho->strings, name));
    }
}

static void read_symbols(const struct macho *macho)
{
    struct native_reader *reader = macho->reader;
    read_symbol_table(macho);
    if (macho->export_trie.len && !macho_read_export_trie(reader, macho->export_trie))
        reader_fail(reader, "its export trie is invalid");
    if (!macho_read_bindings(reader, macho->bindings) ||
        !macho_read_bindings(reader, macho->lazy_bindings) ||
        (macho->fixups.len && !macho_read_chained_imports(reader, macho->fixups)))
        reader_fail(reader, "its imports are invalid");
}

static enum native_role role_of(uint32_t file_type)
{
    if (file_type == MH_DYLIB || file_type == MH_BUNDLE)
        return ROLE_LIBRARY;
    return file_type == MH_EXECUTE  ? ROLE_PROGRAM
           : file_type == MH_OBJECT ? ROLE_OBJECT
                                    : ROLE_UNKNOWN;
}

static void read_slice(struct native_reader *reader, struct str bytes)
{
    struct macho macho = {.reader = reader, .bytes = bytes};
    struct cursor cursor = open_slice(bytes, &macho.word);
    macho.big_endian = cursor.big_endian;
    uint32_t machine = cursor_u32(&cursor);
    cursor_skip(&cursor, 4);
    uint32_t file_type = cursor_u32(&cursor), commands = cursor_u32(&cursor);
    cursor_skip(&cursor, 4 + macho.word);
    if (!macho.word || cursor.failed) {
        reader_fail(reader, "a header is missing or cut short");
        return;
    }
    reader_add_machine(reader, machines, machine);
    reader->native->role = role_of(file_type);

    if (!read_commands(&macho, &cursor, commands))
        reader_fail(reader, "its load commands are cut short");
    read_symbols(&macho);
    for (size_t i = 0; i < macho.constants.len; i++)
        embedded_scan(reader, macho.constants.items[i]);
    VEC_RELEASE(&macho.constants);
}

void macho_read(struct native_reader *reader, struct str bytes)
{
    size_t word;
    uint32_t count;
    struct cursor cursor = open_universal(bytes, &word, &count);
    if (!count)
        read_slice(reader, bytes);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t machine = cursor_u32(&cursor);
        cursor_skip(&cursor, 4);
        uint64_t offset = cursor_uint(&cursor, word), size = cursor_uint(&cursor, word);
        cursor_skip(&cursor, word);
        struct str slice = bytes_within(bytes, offset, size);
        if (cursor.failed || slice.len < size)
            reader_fail(reader, "a slice lies past its end");

        reader->slice = 1U << i;
        reader->native->slices |= reader->slice;
        if (archive_recognise(slice)) {
            reader_add_machine(reader, machines, machine);
            archive_read(reader, slice);
        } else {
            read_slice(reader, slice);
        }
    }
}
