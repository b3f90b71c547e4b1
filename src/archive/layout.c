/* Auditing where the entries lie in the file. */
#include <inttypes.h>

#include "archive/directory.h"
#include "base/utf8.h"

/* The part of the file that an entry takes up. */
struct extent {
    uint64_t start, end;
    struct entry *entry;
    size_t descriptor; /* the size of one that follows */
};

static bool describes_same_data(const struct zip_header *a, const struct zip_header *b)
{
    return a->crc == b->crc && a->packed_size == b->packed_size && a->size == b->size;
}

/* Its size, or zero if there is none that agrees. The signature is optional, and the sizes are 4 or
 * 8 bytes wide. */
static size_t descriptor_size(struct cursor after_data, const struct zip_header *central)
{
    for (int form = 0; form < 4; form++) {
        struct cursor cursor = after_data;
        if (form & 1 && !str_eq(cursor_bytes(&cursor, 4), DESCRIPTOR_SIGNATURE))
            continue;
        struct zip_header described = {.crc = cursor_u32(&cursor)};
        described.packed_size = cursor_uint(&cursor, form & 2 ? 8 : 4);
        described.size = cursor_uint(&cursor, form & 2 ? 8 : 4);
        if (!cursor.failed && describes_same_data(&described, central))
            return cursor.at - after_data.at;
    }
    return 0;
}

/* What the local header says otherwise, or NULL. */
static const char *disagreement(struct zip_header *local, const struct zip_header *central,
                                struct cursor after_data)
{
    unsigned other_flags = local->flags ^ central->flags;
    if (!str_eq(local->raw_name, central->raw_name) ||
        (other_flags & FLAG_UTF8 && !bytes_are_ascii(local->raw_name)))
        return "name";
    if (str_ends(central->raw_name, STR("/")))
        return NULL;
    if (local->method != central->method || other_flags & FLAG_ENCRYPTED)
        return "method";
    if (local->flags & FLAG_DESCRIPTOR)
        return descriptor_size(after_data, central) ? NULL : "size or CRC";
    header_apply_zip64(local, NULL);
    return describes_same_data(local, central) ? NULL : "size or CRC";
}

/* Finds the entry's data. False if it has no local header. */
static bool locate(struct directory *directory, struct entry *entry, struct extent *extent)
{
    struct cursor cursor = cursor_at(directory->bytes, entry->offset);
    struct zip_header local;
    bool signed_rightly = str_eq(cursor_bytes(&cursor, 4), LOCAL_SIGNATURE);
    header_read_fixed(&cursor, &local);
    local.raw_name = cursor_bytes(&cursor, local.raw_name.len);
    local.extra = cursor_bytes(&cursor, local.extra.len);
    if (!signed_rightly || cursor.failed) {
        entry->obstacle = "its local header is missing or damaged";
        return false;
    }
    uint64_t wanted = entry->header.packed_size;
    entry->packed =
        cursor_bytes(&cursor, wanted < cursor_left(&cursor) ? wanted : cursor_left(&cursor));
    *extent = (struct extent){
        entry->offset, cursor.at, entry,
        local.flags & FLAG_DESCRIPTOR ? descriptor_size(cursor, &entry->header) : 0};
    const char *field = disagreement(&local, &entry->header, cursor);
    if (field)
        note_oddity(directory, ODDITY_AMBIGUOUS, entry->name,
                    "has another %s in its local header than in the directory", field);
    return true;
}

static int by_position(const void *a, const void *b)
{
    const struct extent *x = a, *y = b;
    return x->start != y->start ? COMPARE(x->start, y->start) : COMPARE(x->entry, y->entry);
}

/* Bytes that belong to no entry. */
static void audit_gap(struct directory *directory, uint64_t start, uint64_t end)
{
    if (end <= start)
        return;
    struct str gap = str_skip(str_head(directory->bytes, end), start);
    size_t at = str_find(gap, LOCAL_SIGNATURE);
    if (str_find(gap, END_SIGNATURE) != STR_NOT_FOUND)
        note_oddity(directory, ODDITY_AMBIGUOUS, STR_NONE,
                    "several archives are joined; the last, which pip reads, is shown");
    else if (at != STR_NOT_FOUND)
        note_oddity(directory, ODDITY_AMBIGUOUS, STR_NONE,
                    "the directory omits an entry at offset %" PRIu64 ", which pip skips",
                    start + at);
    else if (start) /* an archive may follow a script */
        note_foreign_bytes(directory, gap, "after an entry's data");
}

static void audit_extents(struct directory *directory, const struct extent *extents, size_t count)
{
    uint64_t covered = 0, descriptor = 0, shared = 0;
    const struct entry *previous = NULL;
    for (const struct extent *extent = extents; extent < extents + count; extent++) {
        struct entry *entry = extent->entry;
        audit_gap(directory, covered + descriptor, extent->start);
        if (previous && extent->start < covered) {
            note_oddity(directory, ODDITY_AMBIGUOUS, entry->name, "overlaps %.*s",
                        STR_ARG(str_head(previous->name, 200)));
            /* Entries that all share one stream make a small file endless work. */
            shared += entry->packed.len;
            if (shared > directory->bytes.len)
                entry->obstacle = "it shares its data with too many other entries";
        }
        if (extent->end > directory->start)
            note_oddity(directory, ODDITY_AMBIGUOUS, entry->name, "overlaps the central directory");
        if (extent->end > covered) {
            covered = extent->end;
            descriptor = extent->descriptor;
            previous = entry;
        }
    }
    audit_gap(directory, covered + descriptor, directory->start);
}

void audit_layout(struct directory *directory)
{
    struct extent *extents = xcalloc(directory->entries.len, sizeof *extents);
    size_t count = 0;
    bool in_order = true;
    for (size_t i = 0; i < directory->entries.len; i++) {
        if (!locate(directory, &directory->entries.items[i], &extents[count]))
            continue;
        in_order = in_order && (!count || extents[count - 1].start <= extents[count].start);
        count++;
    }
    if (!in_order)
        sort_array(extents, count, sizeof *extents, by_position);
    audit_extents(directory, extents, count);
    free(extents);
}
