/*
 * ELF, read as the dynamic loader reads it: from the program headers to the dynamic section, and
 * from there by address. Section headers are optional and may lie, so they are never looked at.
 */
#include "parse/native/reader.h"

enum {
    ET_REL = 1,
    ET_EXEC = 2,
    ET_DYN = 3
};
enum {
    EM_386 = 3,
    EM_MIPS = 8,
    EM_PPC64 = 21,
    EM_S390 = 22,
    EM_ARM = 40,
    EM_X86_64 = 62,
    EM_RISCV = 243
};
enum {
    PT_LOAD = 1,
    PT_DYNAMIC = 2,
    PT_INTERP = 3,
    PT_GNU_STACK = 0x6474e551,
};
enum {
    PF_X = 1,
    PF_W = 2
};
enum {
    SMALLEST_PAGE = 4096,
    DF_1_PIE = 0x08000000
};

enum {
    DT_NEEDED = 1,
    DT_PLTRELSZ = 2,
    DT_HASH = 4,
    DT_STRTAB = 5,
    DT_SYMTAB = 6,
    DT_RELA = 7,
    DT_RELASZ = 8,
    DT_SONAME = 14,
    DT_RPATH = 15,
    DT_REL = 17,
    DT_RELSZ = 18,
    DT_PLTREL = 20,
    DT_JMPREL = 23,
    DT_RUNPATH = 29,
    DT_GNU_HASH = 0x6ffffef5,
    DT_DEPAUDIT = 0x6ffffefb,
    DT_AUDIT = 0x6ffffefc,
    DT_FLAGS_1 = 0x6ffffffb,
    DT_VERNEED = 0x6ffffffe,
    DT_AUXILIARY = 0x7ffffffd,
    DT_FILTER = 0x7fffffff,
};

struct segment {
    uint32_t type, flags;
    uint64_t offset, address, size;
};

struct dynamic_entry {
    uint64_t tag, value;
};

struct elf {
    struct native_reader *reader;
    struct str bytes;
    bool big_endian;
    size_t word; /* the width of an address: 4 or 8 */
    uint16_t type, machine;
    VEC(struct segment) segments;
    VEC(struct dynamic_entry) dynamic;
    struct str strings;
};

bool elf_recognise(struct str head)
{
    return str_starts(head, STR("\177ELF"));
}

static struct cursor cursor_over(const struct elf *elf, struct str data)
{
    return (struct cursor){.data = data, .big_endian = elf->big_endian};
}

static void add_machine(const struct elf *elf)
{
    static const struct machine machines[] = {
        {EM_386, "i386"}, {EM_MIPS, "mips"},     {20, "ppc"},        {EM_ARM, "arm"},
        {43, "sparc64"},  {EM_X86_64, "x86_64"}, {183, "aarch64"},   {190, "cuda"},
        {224, "amdgpu"},  {247, "bpf"},          {258, "loongarch"}, {0, NULL},
    };
    bool wide = elf->word == 8;
    if (elf->machine == EM_PPC64)
        reader_add(elf->reader, FACT_ARCHITECTURE, str_from(elf->big_endian ? "ppc64" : "ppc64le"));
    else if (elf->machine == EM_S390)
        reader_add(elf->reader, FACT_ARCHITECTURE, str_from(wide ? "s390x" : "s390"));
    else if (elf->machine == EM_RISCV)
        reader_add(elf->reader, FACT_ARCHITECTURE, str_from(wide ? "riscv64" : "riscv32"));
    else
        reader_add_machine(elf->reader, machines, elf->machine);
}

static struct segment read_segment(const struct elf *elf, struct cursor *cursor)
{
    struct segment segment = {.type = cursor_u32(cursor)};
    if (elf->word == 8)
        segment.flags = cursor_u32(cursor);
    segment.offset = cursor_uint(cursor, elf->word);
    segment.address = cursor_uint(cursor, elf->word);
    cursor_skip(cursor, elf->word);
    segment.size = cursor_uint(cursor, elf->word);
    cursor_skip(cursor, elf->word);
    if (elf->word == 4)
        segment.flags = cursor_u32(cursor);
    cursor_skip(cursor, elf->word);
    return segment;
}

static bool read_headers(struct elf *elf)
{
    struct cursor cursor = cursor_at(elf->bytes, 4);
    uint8_t class = cursor_u8(&cursor), order = cursor_u8(&cursor);
    if (class < 1 || class > 2 || order < 1 || order > 2)
        return reader_fail(elf->reader, "its word size or byte order is invalid");
    elf->word = class == 2 ? 8 : 4;
    elf->big_endian = cursor.big_endian = order == 2;

    cursor_seek(&cursor, 16);
    elf->type = cursor_u16(&cursor);
    elf->machine = cursor_u16(&cursor);
    cursor_skip(&cursor, 4 + elf->word);
    uint64_t table = cursor_uint(&cursor, elf->word);
    cursor_skip(&cursor, elf->word + 6);
    uint16_t entry_size = cursor_u16(&cursor), count = cursor_u16(&cursor);
    if (cursor.failed)
        return reader_fail(elf->reader, "its header is cut short");
    add_machine(elf);
    if (count && entry_size != (elf->word == 8 ? 56 : 32))
        return reader_fail(elf->reader, "its program headers have the wrong size");

    cursor_seek(&cursor, table);
    for (size_t i = 0; i < count; i++) {
        struct segment segment = read_segment(elf, &cursor);
        if (cursor.failed)
            return reader_fail(elf->reader, "its program headers are cut short");
        VEC_PUSH(&elf->segments, segment);
    }
    return true;
}

/* What is loaded from `address` on. Whole pages are mapped, a later segment over an earlier one. */
static struct cursor cursor_at_address(const struct elf *elf, uint64_t address)
{
    for (size_t i = elf->segments.len; i-- > 0;) {
        const struct segment *segment = &elf->segments.items[i];
        if (segment->type != PT_LOAD || !segment->size)
            continue;
        uint64_t page = (segment->address - segment->offset) % SMALLEST_PAGE ? 1 : SMALLEST_PAGE;
        uint64_t before = segment->address % page, into = address - (segment->address - before);
        uint64_t size = (before + segment->size + page - 1) / page * page;
        if (into < size) {
            uint64_t offset = segment->offset - before + into;
            return cursor_over(elf, bytes_within(elf->bytes, offset, size - into));
        }
    }
    return (struct cursor){.failed = true};
}

/* The value of a dynamic entry, or zero. Of several, the loader keeps the last. */
static uint64_t dynamic_value(const struct elf *elf, uint64_t tag)
{
    for (size_t i = elf->dynamic.len; i-- > 0;)
        if (elf->dynamic.items[i].tag == tag)
            return elf->dynamic.items[i].value;
    return 0;
}

static bool read_dynamic_entries(struct elf *elf, const struct segment *segment)
{
    struct cursor cursor = cursor_at_address(elf, segment->address);
    for (;;) {
        uint64_t tag = cursor_uint(&cursor, elf->word), value = cursor_uint(&cursor, elf->word);
        if (cursor.failed)
            return reader_fail(elf->reader, "its dynamic section is cut short");
        if (!tag)
            break;
        VEC_PUSH(&elf->dynamic, (struct dynamic_entry){tag, value});
    }
    elf->strings = cursor_at_address(elf, dynamic_value(elf, DT_STRTAB)).data;
    return true;
}

static struct str name_at(const struct elf *elf, uint64_t offset)
{
    return reader_name(elf->reader, elf->strings, offset);
}

/* An empty item of the list means the current folder. */
static void add_run_paths(const struct elf *elf, struct str list)
{
    struct str path;
    for (bool more = list.len; more;) {
        more = str_cut(list, ':', &path, &list);
        more &= reader_add(elf->reader, FACT_RUN_PATH, path.len ? path : STR("."));
    }
}

static void read_links(const struct elf *elf)
{
    for (size_t i = 0; i < elf->dynamic.len; i++) {
        uint64_t value = elf->dynamic.items[i].value;
        switch (elf->dynamic.items[i].tag) {
        case DT_NEEDED:
        case DT_AUXILIARY:
        case DT_FILTER:
        case DT_AUDIT:
        case DT_DEPAUDIT:
            reader_add(elf->reader, FACT_LINK, name_at(elf, value));
            break;
        case DT_RPATH:
        case DT_RUNPATH:
            add_run_paths(elf, name_at(elf, value));
            break;
        case DT_SONAME:
            reader_add(elf->reader, FACT_OWN_NAME, name_at(elf, value));
            break;
        default:
            break;
        }
    }
}

/* Dotted numbers, where the longer number is the greater. */
static bool is_newer(struct str a, struct str b)
{
    struct str first, second;
    while (str_next(&a, '.', &first)) {
        if (!str_next(&b, '.', &second))
            return true;
        if (!str_eq(first, second))
            return first.len == second.len ? str_cmp(first, second) > 0 : first.len > second.len;
    }
    return false;
}

/* The symbol versions that decide which manylinux systems can load a binary. */
static const struct {
    struct str prefix, name;
} version_families[] = {
    {STR_INIT("GLIBC_"), STR_INIT("glibc")},
    {STR_INIT("GLIBCXX_"), STR_INIT("GLIBCXX")},
    {STR_INIT("CXXABI_"), STR_INIT("CXXABI")},
};

/* A marker version asks for a feature. Up to 2.41, the manylinux policies allow only the first. */
static struct str numbered(struct str name)
{
    if (str_is(name, "GLIBC_ABI_DT_RELR"))
        return STR("GLIBC_2.36");
    return str_starts(name, STR("GLIBC_ABI_")) ? STR("GLIBC_2.42") : name;
}

/* The versions that are asked of one library. `newest` has an item for each family. */
static bool read_needed_versions(const struct elf *elf, struct cursor cursor, struct str *newest)
{
    for (uint32_t next = 1; next;) {
        struct cursor entry = cursor;
        cursor_skip(&entry, 8);
        uint32_t name_offset = cursor_u32(&entry);
        next = cursor_u32(&entry);
        struct str name = entry.failed ? STR_NONE : name_at(elf, name_offset);
        if (!name.ptr)
            return false;
        for (size_t i = 0; i < COUNT_OF(version_families); i++) {
            struct str version = numbered(name);
            if (str_eat(&version, version_families[i].prefix) && version.len &&
                ascii_is_digit(version.ptr[0]) && is_newer(version, newest[i]))
                newest[i] = version;
        }
        cursor_skip(&cursor, next);
    }
    return true;
}

static void read_minimums(const struct elf *elf)
{
    uint64_t address = dynamic_value(elf, DT_VERNEED);
    struct str newest[COUNT_OF(version_families)] = {0};
    struct cursor cursor = cursor_at_address(elf, address);
    for (bool more = address; more;) {
        struct cursor entry = cursor, versions = cursor;
        cursor_skip(&entry, 8);
        cursor_skip(&versions, cursor_u32(&entry));
        uint32_t next = cursor_u32(&entry);
        if (entry.failed || !read_needed_versions(elf, versions, newest)) {
            reader_fail(elf->reader, "its symbol versions are cut short");
            return;
        }
        cursor_skip(&cursor, next);
        more = next;
    }
    for (size_t i = 0; i < COUNT_OF(version_families); i++)
        if (newest[i].len)
            reader_add_versioned(elf->reader, FACT_MINIMUM, version_families[i].name, newest[i]);
}

/* The last symbol is at the end of the chain that starts highest. */
static uint64_t count_gnu_hashed(const struct elf *elf, struct cursor *cursor)
{
    uint32_t buckets = cursor_u32(cursor), first = cursor_u32(cursor);
    uint64_t filter_words = cursor_u32(cursor), last = 0;
    cursor_skip(cursor, 4 + filter_words * elf->word);
    for (uint32_t i = 0; i < buckets && !cursor->failed; i++)
        last = max_size(last, cursor_u32(cursor));
    if (!last || last < first)
        return first;
    cursor_skip(cursor, (last - first) * 4);
    while (!(cursor_u32(cursor) & 1) && !cursor->failed)
        last++;
    return last + 1;
}

static uint64_t count_hashed(const struct elf *elf)
{
    uint64_t gnu = dynamic_value(elf, DT_GNU_HASH), classic = dynamic_value(elf, DT_HASH), count;
    if (!gnu && !classic)
        return 0;
    struct cursor cursor = cursor_at_address(elf, gnu ? gnu : classic);
    if (gnu) {
        count = count_gnu_hashed(elf, &cursor);
    } else {
        size_t width = elf->machine == EM_S390 ? elf->word : 4;
        cursor_skip(&cursor, width);
        count = cursor_uint(&cursor, width);
    }
    if (cursor.failed)
        reader_fail(elf->reader, "its symbol hash table is cut short");
    return cursor.failed ? 0 : count;
}

/* Raises `*count` to take in the symbols that a table of relocations names. */
static void count_relocated(const struct elf *elf, uint64_t table_tag, uint64_t size_tag,
                            bool with_addends, uint64_t *count)
{
    struct cursor cursor = cursor_at_address(elf, dynamic_value(elf, table_tag));
    size_t entry_size = elf->word * (with_addends ? 3 : 2);
    for (uint64_t left = dynamic_value(elf, size_tag) / entry_size; left; left--) {
        struct cursor entry = cursor_over(elf, cursor_bytes(&cursor, entry_size));
        if (cursor.failed) {
            reader_fail(elf->reader, "its relocations are cut short");
            return;
        }
        cursor_skip(&entry, elf->word);
        uint64_t symbol = elf->word == 4            ? cursor_u32(&entry) >> 8
                          : elf->machine == EM_MIPS ? cursor_u32(&entry)
                                                    : cursor_u64(&entry) >> 32;
        if (symbol && symbol >= *count)
            *count = symbol + 1;
    }
}

/* The table has no stated length. Exports are reached by hash, and imports by relocation. */
static uint64_t count_symbols(const struct elf *elf)
{
    uint64_t count = count_hashed(elf);
    count_relocated(elf, DT_RELA, DT_RELASZ, true, &count);
    count_relocated(elf, DT_REL, DT_RELSZ, false, &count);
    count_relocated(elf, DT_JMPREL, DT_PLTRELSZ, dynamic_value(elf, DT_PLTREL) == DT_RELA, &count);
    return count;
}

static void read_symbols(const struct elf *elf)
{
    bool wide = elf->word == 8;
    struct cursor cursor = cursor_at_address(elf, dynamic_value(elf, DT_SYMTAB));
    for (uint64_t left = count_symbols(elf); left; left--) {
        uint32_t name = cursor_u32(&cursor);
        cursor_skip(&cursor, wide ? 0 : 8);
        bool local = cursor_u8(&cursor) >> 4 == 0;
        cursor_skip(&cursor, 1);
        bool defined = cursor_u16(&cursor) != 0;
        cursor_skip(&cursor, wide ? 16 : 0);
        if (cursor.failed) {
            reader_fail(elf->reader, "its symbol table is cut short");
            return;
        }
        if (!local)
            reader_add(elf->reader, defined ? FACT_EXPORT : FACT_IMPORT, name_at(elf, name));
    }
}

static void read_segments(struct elf *elf)
{
    const struct segment *dynamic = NULL;
    enum native_stack *stack = &elf->reader->native->stack;
    if (elf->segments.len &&
        (elf->machine == EM_386 || elf->machine == EM_X86_64 || elf->machine == EM_ARM))
        *stack = STACK_BY_OMISSION;
    for (size_t i = 0; i < elf->segments.len; i++) {
        const struct segment *segment = &elf->segments.items[i];
        struct str bytes = bytes_within(elf->bytes, segment->offset, segment->size);
        if (segment->type == PT_LOAD && bytes.len < segment->size)
            reader_fail(elf->reader, "a segment lies past its end");
        else if (segment->type == PT_INTERP && segment->size)
            reader_add(elf->reader, FACT_LOADER, reader_name(elf->reader, bytes, 0));
        else if (segment->type == PT_DYNAMIC && segment->size)
            dynamic = segment;
        else if (segment->type == PT_GNU_STACK)
            *stack = segment->flags & PF_X ? STACK_EXECUTABLE : STACK_PLAIN;
    }
    if (dynamic && read_dynamic_entries(elf, dynamic)) {
        read_links(elf);
        read_minimums(elf);
        read_symbols(elf);
    }
}

/* A linker that gives the headers a segment of their own keeps constants apart from code too. */
static void scan_constants(const struct elf *elf)
{
    uint32_t unwanted = PF_W;
    for (size_t i = 0; i < elf->segments.len; i++) {
        const struct segment *segment = &elf->segments.items[i];
        if (segment->type != PT_LOAD || (segment->flags & unwanted))
            continue;
        if (segment->offset == 0 && !(segment->flags & PF_X))
            unwanted |= PF_X;
        embedded_scan(elf->reader, bytes_within(elf->bytes, segment->offset, segment->size));
    }
}

/* A position-independent program has the type of a library. Older linkers do not flag it. */
static enum native_role role_of(const struct elf *elf)
{
    const struct native_facts *facts = elf->reader->native->facts;
    if (elf->type != ET_DYN)
        return elf->type == ET_EXEC  ? ROLE_PROGRAM
               : elf->type == ET_REL ? ROLE_OBJECT
                                     : ROLE_UNKNOWN;
    bool program = (dynamic_value(elf, DT_FLAGS_1) & DF_1_PIE) ||
                   (facts[FACT_LOADER].len && !facts[FACT_OWN_NAME].len);
    return program ? ROLE_PROGRAM : ROLE_LIBRARY;
}

void elf_read(struct native_reader *reader, struct str bytes)
{
    struct elf elf = {.reader = reader, .bytes = bytes};
    if (read_headers(&elf)) {
        read_segments(&elf);
        scan_constants(&elf);
    }
    reader->native->role = role_of(&elf);
    VEC_RELEASE(&elf.segments);
    VEC_RELEASE(&elf.dynamic);
}
