/* PE, the format of Windows: its imports, delayed imports and exports, found by address. */
#include "parse/native/reader.h"

enum {
    SIGNATURE_POINTER = 0x3c,
    MAGIC_32 = 0x10b,
    MAGIC_64 = 0x20b,
    FILE_IS_DLL = 0x2000
};
enum {
    DIRECTORY_EXPORTS = 0,
    DIRECTORY_IMPORTS = 1,
    DIRECTORY_DELAYED_IMPORTS = 13
};
enum {
    SECTOR = 512,
    SMALLEST_PAGE = 4096
};

#define SECTION_DISCARDABLE 0x02000000U
#define SECTION_EXECUTABLE 0x20000000U
#define SECTION_WRITABLE 0x80000000U

struct section {
    uint32_t address, flags;
    struct str bytes;
};

struct pe {
    struct native_reader *reader;
    struct str bytes;
    size_t word; /* the width of an address: 4 or 8 */
    uint64_t image_base;
    uint32_t section_alignment;
    struct str directories;
    VEC(struct section) sections; /* by rising address */
};

static uint32_t signature_offset(struct str bytes)
{
    struct cursor cursor = cursor_at(bytes, SIGNATURE_POINTER);
    return cursor_u32(&cursor);
}

bool pe_recognise(struct str head, uint64_t size)
{
    if (!str_starts(head, STR("MZ")))
        return false;
    uint64_t offset = signature_offset(head);
    /* Where the signature is out of sight, "MZ" and a pointer into the file have to do. */
    if (offset + 4 > head.len)
        return offset + 4 <= size && str_find_byte(str_head(head, 64), '\0') != STR_NOT_FOUND;
    return str_eq(bytes_within(head, offset, 4), STR("PE\0\0"));
}

static bool read_optional_header(struct pe *pe, struct cursor cursor)
{
    size_t start = cursor.at;
    uint16_t magic = cursor_u16(&cursor);
    pe->word = magic == MAGIC_64 ? 8 : 4;
    cursor_seek(&cursor, start + 32 - pe->word);
    pe->image_base = cursor_uint(&cursor, pe->word);
    pe->section_alignment = cursor_u32(&cursor);
    cursor_seek(&cursor, start + 48);
    unsigned major = cursor_u16(&cursor), minor = cursor_u16(&cursor);
    cursor_seek(&cursor, start + 76 + 4 * pe->word);
    uint32_t directories = cursor_u32(&cursor);
    pe->directories = cursor_bytes(&cursor, 8 * min_size(directories, 16));
    if (cursor.failed || (magic != MAGIC_32 && magic != MAGIC_64))
        return reader_fail(pe->reader, "its optional header is invalid");
    return reader_add_versioned(pe->reader, FACT_MINIMUM, STR("Windows"),
                                arena_printf(&pe->reader->native->arena, "%u.%u", major, minor));
}

static bool read_sections(struct pe *pe, struct cursor *cursor, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        cursor_skip(cursor, 12);
        struct section section = {.address = cursor_u32(cursor)};
        uint64_t size = cursor_u32(cursor), offset = cursor_u32(cursor);
        cursor_skip(cursor, 12);
        section.flags = cursor_u32(cursor);
        if (cursor->failed || (i && section.address < pe->sections.items[i - 1].address))
            return reader_fail(pe->reader, "its section table is invalid");

        /* Windows reads a section from the start of its sector, whatever the header says. */
        uint64_t before = size && pe->section_alignment >= SMALLEST_PAGE ? offset % SECTOR : 0;
        section.bytes = bytes_within(pe->bytes, offset - before, size + before);
        if (section.bytes.len < size)
            reader_fail(pe->reader, "a section lies past its end");
        VEC_PUSH(&pe->sections, section);
    }
    return true;
}

static bool read_headers(struct pe *pe)
{
    static const struct machine machines[] = {
        {0x14c, "i386"},   {0x1c4, "arm"},      {0x8664, "x86_64"},
        {0xaa64, "arm64"}, {0xa641, "arm64ec"}, {0, NULL},
    };
    struct cursor cursor = cursor_at(pe->bytes, (uint64_t)signature_offset(pe->bytes) + 4);
    uint16_t machine = cursor_u16(&cursor), sections = cursor_u16(&cursor);
    cursor_skip(&cursor, 12);
    uint16_t optional_size = cursor_u16(&cursor), flags = cursor_u16(&cursor);
    if (cursor.failed)
        return reader_fail(pe->reader, "its header is cut short");
    reader_add_machine(pe->reader, machines, machine);
    pe->reader->native->role = flags & FILE_IS_DLL ? ROLE_LIBRARY : ROLE_PROGRAM;
    if (!read_optional_header(pe, cursor))
        return false;
    cursor_skip(&cursor, optional_size);
    return read_sections(pe, &cursor, sections);
}

/* What is loaded from a relative address on. Below the first section lie the headers. */
static struct cursor cursor_at_address(const struct pe *pe, uint64_t address)
{
    size_t low = 0, high = pe->sections.len;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (pe->sections.items[middle].address <= address)
            low = middle + 1;
        else
            high = middle;
    }
    struct section section =
        low ? pe->sections.items[low - 1] : (struct section){.bytes = pe->bytes};
    return cursor_at(bytes_within(section.bytes, address - section.address, UINT64_MAX), 0);
}

static struct str name_at(const struct pe *pe, uint64_t address)
{
    return reader_name(pe->reader, cursor_at_address(pe, address).data, 0);
}

/* The address of a data directory, or zero. */
static uint32_t directory_address(const struct pe *pe, size_t index)
{
    struct cursor cursor = cursor_at(pe->directories, 8 * index);
    return cursor_u32(&cursor);
}

static struct str lower_case(const struct pe *pe, struct str name)
{
    if (!name.len)
        return name;
    char *copy = arena_alloc(&pe->reader->native->arena, name.len);
    for (size_t i = 0; i < name.len; i++)
        copy[i] = ascii_lower(name.ptr[i]);
    return (struct str){copy, name.len};
}

/* "ws2_32.dll#23". A hash in the library's name would make every such import new in each build. */
static struct str ordinal_name(const struct pe *pe, struct str library, uint64_t ordinal)
{
    struct buf text = {0};
    if (!native_stable_name(library, &text))
        buf_add(&text, library);
    buf_putc(&text, '#');
    buf_add_u64(&text, ordinal);
    struct str name = arena_str(&pe->reader->native->arena, buf_str(&text));
    buf_release(&text);
    return name;
}

/* One library and what is taken from it. `base` is subtracted from every address. */
static bool read_imports_from(const struct pe *pe, uint32_t name, uint32_t table, uint64_t base)
{
    enum {
        LONGEST_FILE_NAME = 255,
        HINT_SIZE = 2
    };
    struct str library = lower_case(pe, name_at(pe, name - base));
    if (!reader_add(pe->reader, FACT_LINK, library))
        return false;
    struct cursor cursor = cursor_at_address(pe, table - base);
    for (uint64_t entry; table && (entry = cursor_uint(&cursor, pe->word));) {
        bool by_ordinal = entry >> (8 * pe->word - 1);
        struct str symbol =
            by_ordinal ? ordinal_name(pe, str_head(library, LONGEST_FILE_NAME), entry & 0xffff)
                       : name_at(pe, entry - base + HINT_SIZE);
        if (!reader_add(pe->reader, FACT_IMPORT, symbol))
            return false;
    }
    return !cursor.failed;
}

static bool read_imports(const struct pe *pe, uint32_t address)
{
    struct cursor cursor = cursor_at_address(pe, address);
    for (bool valid = true;;) {
        uint32_t lookups = cursor_u32(&cursor);
        cursor_skip(&cursor, 8);
        uint32_t name = cursor_u32(&cursor), slots = cursor_u32(&cursor);
        if (!name || !slots)
            return valid && !cursor.failed;
        valid &= read_imports_from(pe, name, lookups ? lookups : slots, 0);
    }
}

static bool read_delayed_imports(const struct pe *pe, uint32_t address)
{
    struct cursor cursor = cursor_at_address(pe, address);
    for (bool valid = true;;) {
        bool relative = cursor_u32(&cursor) & 1;
        uint32_t name = cursor_u32(&cursor);
        cursor_skip(&cursor, 8);
        uint32_t lookups = cursor_u32(&cursor);
        cursor_skip(&cursor, 12);
        if (!name || cursor.failed)
            return valid && !cursor.failed;
        valid &= read_imports_from(pe, name, lookups, relative ? 0 : pe->image_base);
    }
}

struct export_table {
    uint32_t first_ordinal, function_count, name_count;
    struct cursor functions, names, name_ordinals;
};

/* An export that has no name goes by its ordinal. */
static bool read_exported_symbols(const struct pe *pe, struct export_table *table)
{
    uint8_t named[(UINT16_MAX + 1) / 8] = {0};
    for (uint32_t i = 0; i < table->name_count; i++) {
        uint32_t name = cursor_u32(&table->names);
        uint16_t index = cursor_u16(&table->name_ordinals);
        if (table->names.failed || table->name_ordinals.failed ||
            !reader_add(pe->reader, FACT_EXPORT, name_at(pe, name)))
            return false;
        named[index / 8] |= 1U << index % 8;
    }
    for (uint32_t i = 0; i < table->function_count && i <= UINT16_MAX; i++)
        if (cursor_u32(&table->functions) && !(named[i / 8] & 1U << i % 8))
            reader_add(pe->reader, FACT_EXPORT,
                       ordinal_name(pe, STR(""), (uint64_t)table->first_ordinal + i));
    return !table->functions.failed;
}

static bool read_exports(const struct pe *pe, uint32_t address)
{
    struct cursor cursor = cursor_at_address(pe, address);
    struct export_table table;
    cursor_skip(&cursor, 12);
    uint32_t own_name = cursor_u32(&cursor);
    table.first_ordinal = cursor_u32(&cursor);
    table.function_count = cursor_u32(&cursor);
    table.name_count = cursor_u32(&cursor);
    table.functions = cursor_at_address(pe, cursor_u32(&cursor));
    table.names = cursor_at_address(pe, cursor_u32(&cursor));
    table.name_ordinals = cursor_at_address(pe, cursor_u32(&cursor));
    if (cursor.failed)
        return false;
    if (own_name)
        reader_add(pe->reader, FACT_OWN_NAME, name_at(pe, own_name));
    return read_exported_symbols(pe, &table);
}

static void read_directories(const struct pe *pe)
{
    static const struct {
        size_t index;
        bool (*read)(const struct pe *pe, uint32_t address);
        const char *problem;
    } directories[] = {
        {DIRECTORY_IMPORTS, read_imports, "its import table is cut short"},
        {DIRECTORY_DELAYED_IMPORTS, read_delayed_imports, "its delayed imports are cut short"},
        {DIRECTORY_EXPORTS, read_exports, "its export table is cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(directories); i++) {
        uint32_t address = directory_address(pe, directories[i].index);
        if (address && !directories[i].read(pe, address))
            reader_fail(pe->reader, directories[i].problem);
    }
}

void pe_read(struct native_reader *reader, struct str bytes)
{
    struct pe pe = {.reader = reader, .bytes = bytes};
    if (read_headers(&pe))
        read_directories(&pe);
    for (size_t i = 0; i < pe.sections.len; i++) {
        const struct section *section = &pe.sections.items[i];
        if (!(section->flags & (SECTION_DISCARDABLE | SECTION_EXECUTABLE | SECTION_WRITABLE)))
            embedded_scan(reader, section->bytes);
    }
    VEC_RELEASE(&pe.sections);
}
