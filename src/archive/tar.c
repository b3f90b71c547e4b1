/*
 * The entries of a tar archive, by the rules of Python's tarfile: ustar, GNU and pax. libarchive
 * would do, but loading it and its libraries takes longer than comparing a small wheel.
 */
#include <inttypes.h>
#include <sys/stat.h>

#include "archive/decode.h"
#include "archive/directory.h"

enum {
    BLOCK = 512,
    TYPE_AT = 156,
};

struct field {
    size_t at, size;
};

static const struct field NAME = {0, 100}, MODE = {100, 8}, SIZE = {124, 12}, CHECKSUM = {148, 8},
                          LINK = {157, 100}, PREFIX = {345, 155};

/* What extension headers say of the entry that follows them. A NULL `ptr` says nothing. */
struct overrides {
    struct str name, link, size;
    bool sparse;
};

static struct str before_nul(struct str text)
{
    return str_head(text, str_find_byte(text, '\0'));
}

static struct str text_field(struct str header, struct field field)
{
    return before_nul(str_head(str_skip(header, field.at), field.size));
}

/* Octal, or GNU's base 256. UINT64_MAX if it is neither. */
static uint64_t number_field(struct str header, struct field field)
{
    if ((uint8_t)header.ptr[field.at] == 0x80) {
        size_t width = min_size(field.size - 1, 8);
        struct cursor tail = {header, field.at + field.size - width, .big_endian = true};
        return cursor_uint(&tail, width);
    }
    struct str digits = str_trim(text_field(header, field));
    uint64_t value = 0;
    for (size_t i = 0; i < digits.len; i++) {
        if (digits.ptr[i] < '0' || digits.ptr[i] > '7')
            return UINT64_MAX;
        value = value * 8 + (uint64_t)(digits.ptr[i] - '0');
    }
    return value;
}

/* Some old programs summed signed bytes. */
static bool is_header(struct str block)
{
    if (block.len < BLOCK)
        return false;
    int64_t sum = 0, high = 0;
    for (size_t i = 0; i < BLOCK; i++) {
        uint8_t byte = i - CHECKSUM.at < CHECKSUM.size ? ' ' : (uint8_t)block.ptr[i];
        sum += byte;
        high += byte >> 7;
    }
    uint64_t stated = number_field(block, CHECKSUM);
    return stated == (uint64_t)sum || stated == (uint64_t)(sum - 256 * high);
}

/* Each record is "LENGTH KEY=VALUE\n", and its length counts all of that. */
static void read_pax(struct str records, struct overrides *overrides)
{
    struct str digits, rest, key, value;
    for (uint64_t length; str_cut(records, ' ', &digits, &rest) && str_to_u64(digits, &length) &&
                          length > digits.len + 1 && length <= records.len;
         records = str_skip(records, length)) {
        str_cut(str_head(rest, length - digits.len - 2), '=', &key, &value);
        if (str_is(key, "path") || str_is(key, "GNU.sparse.name"))
            overrides->name = value;
        else if (str_is(key, "linkpath"))
            overrides->link = value;
        else if (str_is(key, "size"))
            overrides->size = value;
        overrides->sparse |= str_starts(key, STR("GNU.sparse."));
    }
}

struct entry entry_of_bytes(struct str name, struct str bytes)
{
    return (struct entry){
        .header = {.crc = crc_update(0, bytes), .size = bytes.len, .raw_name = name},
        .name = name,
        .packed = bytes,
    };
}

static struct str name_of(struct str header, const struct overrides *overrides, struct arena *arena)
{
    struct str name = text_field(header, NAME), prefix = text_field(header, PREFIX);
    if (overrides->name.ptr)
        name = overrides->name;
    else if (prefix.len && header.ptr[TYPE_AT] != 'S')
        name = arena_printf(arena, "%.*s/%.*s", STR_ARG(prefix), STR_ARG(name));
    str_eat(&name, STR("./"));
    return name;
}

/* What is no file becomes one line that says what it is, so that a change of it shows. */
static void add_entry(struct directory *directory, struct str header, struct str data,
                      const struct overrides *overrides)
{
    char type = header.ptr[TYPE_AT];
    struct str link = overrides->link.ptr ? overrides->link : text_field(header, LINK);
    if (type == '1' || type == '2')
        data = arena_printf(directory->arena, "%s link to %.*s\n",
                            type == '1' ? "hard" : "symbolic", STR_ARG(link));
    else if (type == '3' || type == '4' || type == '6')
        data = type == '6' ? STR("named pipe\n") : STR("device\n");
    struct str name = name_of(header, overrides, directory->arena);
    if (type == '5' || (!type && str_ends(name, STR("/"))))
        return;
    while (str_eat_end(&name, STR("/")))
        continue;
    struct entry entry = entry_of_bytes(name, data);
    if (type != '2')
        entry.attributes = (uint32_t)(S_IFREG | (number_field(header, MODE) & 0777)) << 16;
    if (type == 'S' || overrides->sparse)
        entry.obstacle = "it is a sparse file";
    VEC_PUSH(&directory->entries, entry);
}

/* Takes a header and what belongs to it off `*rest`. False if that is cut short. */
static bool read_entry(struct directory *directory, struct str *rest, struct overrides *next,
                       struct overrides *global)
{
    enum {
        MORE_HOLES_AT = 482,
        EVEN_MORE_HOLES_AT = 504,
    };
    struct str header = str_head(*rest, BLOCK);
    char type = header.ptr[TYPE_AT];
    bool is_extension = type && strchr("LKxXg", type);
    *rest = str_skip(*rest, BLOCK);
    for (bool more = type == 'S' && header.ptr[MORE_HOLES_AT]; more && rest->len >= BLOCK;
         *rest = str_skip(*rest, BLOCK))
        more = rest->ptr[EVEN_MORE_HOLES_AT];

    uint64_t size = number_field(header, SIZE);
    if (!is_extension && next->size.ptr && !str_to_u64(next->size, &size))
        size = 0;
    if (type >= '1' && type <= '6')
        size = 0;
    if (size > rest->len)
        return false;
    struct str data = str_head(*rest, size);
    *rest = str_skip(*rest, (size + BLOCK - 1) / BLOCK * BLOCK);
    if (type == 'L' || type == 'K') {
        *(type == 'L' ? &next->name : &next->link) = before_nul(data);
    } else if (is_extension) {
        read_pax(data, next);
        if (type == 'g')
            read_pax(data, global);
    } else {
        add_entry(directory, header, data, next);
        *next = *global;
    }
    return true;
}

bool directory_read_tar(struct directory *directory, uint64_t max_entries, struct error *error)
{
    enum {
        LONGEST_NAME = 4096 /* a global header would repeat it for each entry */
    };
    struct overrides next = {0}, global = {0};
    struct str rest = directory->bytes;
    if (!is_header(rest))
        return FAIL(error, "damaged tar data");
    while (is_header(rest)) {
        if (directory->entries.len >= max_entries)
            return FAIL(error, "more than %" PRIu64 " entries (whl.maxMembers)", max_entries);
        if (!read_entry(directory, &rest, &next, &global))
            return FAIL(error, "the tar data is cut short");
        if (global.name.len > LONGEST_NAME || global.link.len > LONGEST_NAME)
            return FAIL(error, "damaged tar data");
    }
    while (str_eat(&rest, STR("\0")))
        continue;
    if (rest.len)
        note_oddity(directory, ODDITY_UNUSUAL, STR_NONE, "%zu bytes follow the last entry",
                    rest.len);
    return true;
}
