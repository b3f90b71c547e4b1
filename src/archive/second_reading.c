/*
 * libzip reads the directory too, by its own rules, as an installer other than pip might. Where it
 * finds other entries than we do, the archive is ambiguous. That it refuses one says nothing.
 */
#include <time.h>
#include <zip.h>

#include "archive/decode.h"
#include "archive/directory.h"

/*
 * libzip reads a directory for each end record near the end, and takes quadratic time over extra
 * fields and over names with one hash. So each read is paid for, a long one dearly.
 */
enum {
    MOST_ENTRIES = 20000,
    MOST_END_RECORDS = 8,
    BUDGET = 64 << 20,
    COST_OF_READ = 512,
    TAIL_BYTES = 66 << 10,
};

/*
 * libzip converts every entry's date, and the C library then looks at /etc/localtime each time,
 * which doubles the cost of a reading. This takes its place; the program has no use for dates.
 */
#ifdef WHL_STATIC
time_t no_date(struct tm *date) __asm__("__wrap_mktime");
#else
time_t no_date(struct tm *date) __asm__("mktime");
#endif

__attribute__((used, visibility("default"))) time_t no_date(struct tm *date)
{
    (void)date;
    return 0;
}

struct metered_source {
    struct str bytes;
    uint64_t at, spent;
    zip_error_t error;
};

static zip_int64_t read_metered(struct metered_source *source, void *into, uint64_t wanted)
{
    struct str piece = str_head(str_skip(source->bytes, source->at), wanted);
    bool is_tail = !source->spent;
    source->spent += COST_OF_READ + (is_tail ? 0 : (uint64_t)piece.len * piece.len / 64);
    if (source->spent > BUDGET)
        return -1;
    memcpy(into, piece.ptr, piece.len);
    source->at += piece.len;
    return (zip_int64_t)piece.len;
}

static zip_int64_t serve(void *context, void *data, zip_uint64_t length, zip_source_cmd_t command)
{
    struct metered_source *source = context;
    zip_int64_t offset;
    switch (command) {
    case ZIP_SOURCE_SUPPORTS:
        return ZIP_SOURCE_SUPPORTS_SEEKABLE;
    case ZIP_SOURCE_STAT:
        ((zip_stat_t *)data)->size = source->bytes.len;
        ((zip_stat_t *)data)->valid |= ZIP_STAT_SIZE;
        return sizeof(zip_stat_t);
    case ZIP_SOURCE_READ:
        return read_metered(source, data, length);
    case ZIP_SOURCE_SEEK:
        offset = zip_source_seek_compute_offset(source->at, source->bytes.len, data, length,
                                                &source->error);
        source->at = offset < 0 ? source->at : (uint64_t)offset;
        return offset < 0 ? -1 : 0;
    case ZIP_SOURCE_TELL:
        return (zip_int64_t)source->at;
    case ZIP_SOURCE_ERROR:
        return zip_error_to_data(&source->error, data, length);
    default:
        return 0;
    }
}

static bool is_worth_reading(const struct directory *directory)
{
    for (size_t i = 0; i < directory->oddities->len; i++)
        if (directory->oddities->items[i].kind == ODDITY_AMBIGUOUS)
            return false;
    struct str bytes = directory->bytes;
    struct str tail = str_skip(bytes, bytes.len - min_size(bytes.len, TAIL_BYTES));
    size_t records = 0;
    for (size_t at; (at = str_find(tail, END_SIGNATURE)) != STR_NOT_FOUND; records++)
        tail = str_skip(tail, at + 1);
    return records <= MOST_END_RECORDS && directory->entries.len <= MOST_ENTRIES;
}

/* What libzip reads otherwise, or NULL. It gives the name of a Unicode path field as the raw one.
 */
static const char *difference(const struct entry *entry, const zip_stat_t *theirs)
{
    const struct zip_header *ours = &entry->header;
    if (!str_is(ours->raw_name, theirs->name) && !str_is(entry->name, theirs->name))
        return "name";
    if (ours->size != theirs->size || ours->packed_size != theirs->comp_size)
        return "size";
    return theirs->valid & ZIP_STAT_CRC && ours->crc != theirs->crc ? "CRC" : NULL;
}

static void compare_entries(struct directory *directory, zip_t *archive)
{
    size_t count = (size_t)zip_get_num_entries(archive, 0);
    if (count != directory->entries.len) {
        note_oddity(directory, ODDITY_AMBIGUOUS, STR_NONE,
                    "pip reads %zu entries, which are shown, and libzip reads %zu",
                    directory->entries.len, count);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        const struct entry *entry = &directory->entries.items[i];
        zip_stat_t theirs;
        const char *field = zip_stat_index(archive, i, ZIP_FL_ENC_RAW, &theirs) == 0
                                ? difference(entry, &theirs)
                                : NULL;
        if (field)
            note_oddity(directory, ODDITY_AMBIGUOUS, entry->name,
                        "has another %s for libzip than for pip", field);
    }
}

void audit_with_libzip(struct directory *directory)
{
    if (!is_worth_reading(directory))
        return;
    struct metered_source metered = {directory->bytes};
    zip_error_init(&metered.error);
    zip_t *archive = libzip_open(zip_source_function_create(serve, &metered, NULL), ZIP_CHECKCONS);
    /* With the budget spent, libzip may have settled for a directory that it would not prefer. */
    if (archive && metered.spent <= BUDGET)
        compare_entries(directory, archive);
    if (archive)
        zip_discard(archive);
    zip_error_fini(&metered.error);
}
