/*
 * The end record and central directory of a zip archive, read by the rules of Python's zipfile,
 * because that is what pip installs from. Zip libraries hide what decides between two readings:
 * which end record counts, the flags, the offsets and the raw name.
 */
#ifndef WHL_ARCHIVE_DIRECTORY_H
#define WHL_ARCHIVE_DIRECTORY_H

#include "archive/member.h"
#include "base/cursor.h"
#include "base/error.h"

enum {
    FLAG_ENCRYPTED = 1 << 0,
    FLAG_DESCRIPTOR = 1 << 3,
    FLAG_PATCH_DATA = 1 << 5,
    FLAG_STRONG_ENCRYPTION = 1 << 6,
    FLAG_UTF8 = 1 << 11,
};

enum {
    EXTRA_ZIP64 = 0x0001,
    EXTRA_UNICODE_PATH = 0x7075,
};

enum oddity_kind {
    ODDITY_AMBIGUOUS,   /* installers may disagree on what the archive holds */
    ODDITY_UNSAFE_PATH, /* a name leaves the folder that it is installed to */
    ODDITY_UNUSUAL,     /* harmless, but worth a line */
};

/* Something that the structural audit saw. */
struct oddity {
    enum oddity_kind kind;
    struct str member; /* NULL `ptr` when it is about the whole archive */
    struct str cause;
};

struct oddities {
    struct oddity *items;
    size_t len, cap;
};

/* The rest is for archive/ alone. */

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
    struct str bytes; /* of the whole archive */
    struct oddities *oddities;
    struct arena *arena; /* for their texts, and for names */

    VEC(struct entry) entries;
    uint64_t start;
};

/* Fills in `entries` and `start`. The caller releases `entries`, also after a failure. */
bool directory_read(struct directory *directory, uint64_t max_entries, struct error *error);

/* tar.c: the same for a tar archive, whose entries have their `name` and `packed` at once. */
bool directory_read_tar(struct directory *directory, uint64_t max_entries, struct error *error);

/* tar.c: an entry for bytes that are stored as they are. */
struct entry entry_of_bytes(struct str name, struct str bytes);

/* Reads the 26 bytes from "version needed" on. The name and extra field get only their lengths. */
void header_read_fixed(struct cursor *cursor, struct zip_header *header);

/* Takes the next extra field. At the end, or at a field that runs past it (`failed`), false. */
bool extra_next(struct cursor *extra, uint16_t *id, struct str *data);

/* Replaces the sizes, and the offset if there is one, that a zip64 field holds. False if damaged.
 */
bool header_apply_zip64(struct zip_header *header, uint64_t *offset);

/* Records an oddity; `member` must live as long as the arena. */
void note_oddity(struct directory *directory, enum oddity_kind kind, struct str member,
                 const char *format, ...) PRINTF_LIKE(4, 5);

/* Notes bytes that are no part of the archive, unless they are only padding with NULs. */
void note_foreign_bytes(struct directory *directory, struct str bytes, const char *where);

/* names.c: sets `entry->name` as Python decodes it, and notes where another reader would differ. */
void entry_decode_name(struct directory *directory, struct entry *entry);

/* names.c: sets `path` from `zip_name`, and notes a name that is unsafe or odd. */
void member_resolve_path(struct directory *directory, struct member *member);

/*
 * layout.c: sets each entry's `packed` or `obstacle`, and notes all that would make an installer
 * that reads the archive front to back see other files than pip, which goes by the directory.
 */
void audit_layout(struct directory *directory);

/* second_reading.c: notes where libzip reads the directory of a plain-looking archive otherwise. */
void audit_with_libzip(struct directory *directory);

#endif
