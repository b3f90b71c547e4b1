#include "archive/directory.h"

#include <inttypes.h>

#include "base/buf.h"

enum {
    END64_SIZE = 56,
    CENTRAL_SIZE = 46,
    NEWEST_VERSION = 63,
};

struct end_record {
    uint64_t position; /* where the directory must end */
    uint64_t count, size, offset;
};

void note_oddity(struct directory *directory, enum oddity_kind kind, struct str member,
                 const char *format, ...)
{
    struct buf cause = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&cause, format, args);
    va_end(args);
    VEC_PUSH(directory->oddities,
             (struct oddity){kind, member, arena_str(directory->arena, buf_str(&cause))});
    buf_release(&cause);
}

static bool agrees(uint64_t narrow, uint64_t wide, uint64_t see_zip64)
{
    return narrow == wide || narrow == see_zip64;
}

static bool read_zip64_end(struct directory *directory, struct end_record *end, struct error *error)
{
    if (end->position < ZIP_LOCATOR_SIZE + END64_SIZE)
        return true;
    struct cursor locator = cursor_at(directory->bytes, end->position - ZIP_LOCATOR_SIZE);
    if (!str_eq(cursor_bytes(&locator, 4), LOCATOR_SIGNATURE))
        return true;
    uint32_t disk = cursor_u32(&locator);
    uint64_t located = cursor_u64(&locator);
    if (disk != 0 || cursor_u32(&locator) > 1)
        return FAIL(error, "the archive spans several disks");

    /* Python long took the record to stand right before the locator; others follow the locator. */
    struct end_record wide = {.position = end->position - ZIP_LOCATOR_SIZE - END64_SIZE};
    struct cursor record = cursor_at(directory->bytes, wide.position);
    bool found = str_eq(cursor_bytes(&record, 4), END64_SIGNATURE);
    uint64_t record_size = cursor_u64(&record);
    cursor_skip(&record, 20);
    wide.count = cursor_u64(&record);
    wide.size = cursor_u64(&record);
    wide.offset = cursor_u64(&record);
    if (!found || record_size != END64_SIZE - 12 || located != wide.offset + wide.size ||
        !agrees(end->size, wide.size, UINT32_MAX) || !agrees(end->offset, wide.offset, UINT32_MAX))
        note_oddity(directory, ODDITY_AMBIGUOUS, STR_NONE,
                    "the zip64 end records disagree on where the directory is");
    if (found)
        *end = wide;
    return true;
}

void note_foreign_bytes(struct directory *directory, struct str bytes, const char *where)
{
    struct str rest = bytes;
    while (str_eat(&rest, STR("\0")))
        continue;
    if (rest.len)
        note_oddity(directory, ODDITY_UNUSUAL, STR_NONE, "%zu foreign byte%s %s, which pip skips",
                    bytes.len, plural(bytes.len), where);
}

static bool read_end_record(struct directory *directory, struct end_record *end,
                            struct error *error)
{
    size_t position = zip_find_end(directory->bytes);
    if (!directory->bytes.len)
        return FAIL(error, "the file is empty");
    if (position == STR_NOT_FOUND && str_starts(directory->bytes, LOCAL_SIGNATURE))
        return FAIL(error, "the zip archive has no end record; it may be truncated");
    if (position == STR_NOT_FOUND)
        return FAIL(error, "not a zip archive");
    struct cursor record = cursor_at(directory->bytes, position + 10);
    end->position = position;
    end->count = cursor_u16(&record);
    end->size = cursor_u32(&record);
    end->offset = cursor_u32(&record);
    cursor_skip(&record, cursor_u16(&record)); /* the comment */
    note_foreign_bytes(directory, cursor_bytes(&record, cursor_left(&record)),
                       "after the end record");
    return read_zip64_end(directory, end, error);
}

void header_read_fixed(struct cursor *cursor, struct zip_header *header)
{
    header->version_needed = cursor_u16(cursor) & 0xff;
    header->flags = cursor_u16(cursor);
    header->method = cursor_u16(cursor);
    cursor_skip(cursor, 4);
    header->crc = cursor_u32(cursor);
    header->packed_size = cursor_u32(cursor);
    header->size = cursor_u32(cursor);
    header->raw_name.len = cursor_u16(cursor);
    header->extra.len = cursor_u16(cursor);
}

bool extra_next(struct cursor *extra, uint16_t *id, struct str *data)
{
    if (cursor_left(extra) < 4)
        return false;
    *id = cursor_u16(extra);
    *data = cursor_bytes(extra, cursor_u16(extra));
    return !extra->failed;
}

bool header_apply_zip64(struct zip_header *header, uint64_t *offset)
{
    struct cursor extra = cursor_at(header->extra, 0);
    uint16_t id;
    for (struct str data; extra_next(&extra, &id, &data);) {
        if (id != EXTRA_ZIP64)
            continue;
        struct cursor field = cursor_at(data, 0);
        if (header->size == UINT32_MAX || header->size == UINT64_MAX)
            header->size = cursor_u64(&field);
        if (header->packed_size == UINT32_MAX)
            header->packed_size = cursor_u64(&field);
        if (offset && *offset == UINT32_MAX)
            *offset = cursor_u64(&field);
        if (field.failed)
            return false;
    }
    return !extra.failed;
}

/* Python lets the last entry's name, extra field and comment run past the directory's end. */
static struct str take_up_to(struct cursor *cursor, size_t count, bool *cut_short)
{
    *cut_short |= count > cursor_left(cursor);
    return cursor_bytes(cursor, min_size(count, cursor_left(cursor)));
}

static bool read_entry(struct directory *directory, struct cursor *cursor, struct entry *entry,
                       struct error *error)
{
    if (cursor_left(cursor) < CENTRAL_SIZE || !str_eq(cursor_bytes(cursor, 4), CENTRAL_SIGNATURE))
        return FAIL(error, "the central directory is damaged");
    struct zip_header *header = &entry->header;
    cursor_skip(cursor, 2);
    header_read_fixed(cursor, header);
    uint16_t comment_length = cursor_u16(cursor);
    cursor_skip(cursor, 4);
    entry->attributes = cursor_u32(cursor);
    entry->offset = cursor_u32(cursor);

    bool cut_short = false;
    header->raw_name = take_up_to(cursor, header->raw_name.len, &cut_short);
    header->extra = take_up_to(cursor, header->extra.len, &cut_short);
    take_up_to(cursor, comment_length, &cut_short);
    if (cut_short)
        note_oddity(directory, ODDITY_AMBIGUOUS, STR_NONE,
                    "the last entry runs past the end of the directory");
    if (!header_apply_zip64(header, &entry->offset))
        note_oddity(directory, ODDITY_AMBIGUOUS, header->raw_name,
                    "has a damaged extra field, which pip refuses");
    if (header->version_needed > NEWEST_VERSION)
        note_oddity(directory, ODDITY_AMBIGUOUS, header->raw_name,
                    "needs zip version %d.%d, which pip refuses", header->version_needed / 10,
                    header->version_needed % 10);
    return true;
}

bool directory_read(struct directory *directory, uint64_t max_entries, struct error *error)
{
    struct end_record end;
    if (!read_end_record(directory, &end, error))
        return false;
    if (end.size > end.position)
        return FAIL(error, "the central directory would start before the file does");

    /* The directory is found by its size. What its offset misses by shifts every entry. */
    directory->start = end.position - end.size;
    uint64_t shift = directory->start - end.offset;
    struct cursor cursor = cursor_at(str_head(directory->bytes, end.position), directory->start);
    while (cursor_left(&cursor)) {
        if (directory->entries.len == max_entries)
            return FAIL(error, "more than %" PRIu64 " entries (whl.maxMembers)", max_entries);
        struct entry entry = {0};
        if (!read_entry(directory, &cursor, &entry, error))
            return false;
        entry.offset += shift;
        VEC_PUSH(&directory->entries, entry);
    }

    /* Some writers let the 16-bit count wrap, or stick at its maximum. */
    size_t count = directory->entries.len;
    if (end.count != count && end.count != (count & UINT16_MAX) &&
        end.count != min_size(count, UINT16_MAX))
        note_oddity(directory, ODDITY_AMBIGUOUS, STR_NONE,
                    "the end record counts %" PRIu64 " entries, but pip reads %zu", end.count,
                    count);
    return true;
}
