/* Unpacking gzip, bzip2 and xz data whole, as Python's modules of those names read it. */
#ifndef WHL_ARCHIVE_STREAM_H
#define WHL_ARCHIVE_STREAM_H

#include "archive/member.h"

enum stream_end {
    STREAM_WHOLE,
    STREAM_DAMAGED,
    STREAM_TOO_LARGE,
};

/* Zeroed, it is empty. */
struct unpacked {
    struct buf bytes;   /* of all the streams in the data, joined */
    struct buf headers; /* of gzip: the same, without their dates */
    struct buf dates;
    struct str trailing; /* what follows the last stream; it points into the data */
};

static inline bool archive_format_is_stream(enum archive_format format)
{
    return format == ARCHIVE_GZIP || format == ARCHIVE_BZIP2 || format == ARCHIVE_XZ;
}

/* Stops soon after `limit` bytes. The caller releases `result` in any case. */
enum stream_end stream_unpack(struct unpacked *result, enum archive_format format, struct str data,
                              uint64_t limit);
void unpacked_release(struct unpacked *result);

#endif
