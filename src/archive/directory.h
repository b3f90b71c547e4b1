/*
 * The end record and central directory of a zip archive, read by the rules of Python's zipfile,
 * because that is what pip installs from. Zip libraries hide what decides between two readings:
 * which end record counts, the flags, the offsets and the raw name. For wheel/ alone.
 */
#ifndef WHL_ARCHIVE_DIRECTORY_H
#define WHL_ARCHIVE_DIRECTORY_H

#include "archive/wheel.h"
#include "base/cursor.h"

enum {
    FLAG_ENCRYPTED = 1 << 0,
    FLAG_DESCRIPTOR = 1 << 3,
    FLAG_PATCH_DATA = 1 << 5,
    FLAG_STRONG_ENCRYPTION = 1 << 6,
    FLAG_UTF8 = 1 << 11,
};

enum {
    METHOD_STORED = 0,
    METHOD_DEFLATE = 8,
    METHOD_BZIP2 = 12,
    METHOD_LZMA = 14,
    METHOD_ZSTD = 93,
};

enum {
    EXTRA_ZIP64 = 0x0001,
    EXTRA_UNICODE_PATH = 0x7075,
};

/* The fields that the central and the local header have in common. */
struct zip_header {
    uint16_t version_needed, flags, method;
    uint32_t crc;
    uint64_t packed_size, size;
    struct str raw_name, extra;
};

struct entry {
    struct zip_header header;
    uint32_t attributes;
    uint64_t offset; /* of the local header, from the start of the file */

    struct str name;   /* set by entry_decode_name */
    struct str packed; /* these two by audit_layout */
    const char *obstacle;
};

struct directory {
    VEC(struct entry) entries;
    uint64_t start;
};

/* Reads the directory of `wheel->bytes`. The caller releases `entries`, also after a failure. */
bool directory_read(struct directory *directory, struct wheel *wheel, uint64_t max_entries,
                    struct error *error);

/* Reads the 26 bytes from "version needed" on. The name and extra field get only their lengths. */
void header_read_fixed(struct cursor *cursor, struct zip_header *header);

/* Takes the next extra field. At the end, or at a field that runs past it (`failed`), false. */
bool extra_next(struct cursor *extra, uint16_t *id, struct str *data);

/* Replaces the sizes, and the offset if there is one, that a zip64 field holds. False if damaged.
 */
bool header_apply_zip64(struct zip_header *header, uint64_t *offset);

/* Records an oddity; `member` must live as long as the wheel. */
void wheel_note_oddity(struct wheel *wheel, enum oddity_kind kind, struct str member,
                       const char *format, ...) PRINTF_LIKE(4, 5);

#endif
