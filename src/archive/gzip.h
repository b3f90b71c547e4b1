/* Unpacking gzip data that holds text, as Python's gzip module reads it. */
#ifndef WHL_ARCHIVE_GZIP_H
#define WHL_ARCHIVE_GZIP_H

#include "archive/member.h"

enum gunzip_state {
    GUNZIP_TEXT,
    GUNZIP_OTHER, /* not gzip data, or what it holds is binary */
    GUNZIP_DAMAGED,
    GUNZIP_TOO_LARGE,
};

/* Zeroed, it is empty. */
struct gunzipped {
    struct buf text;    /* of all its streams, joined */
    struct buf headers; /* the same, without their dates */
    struct buf dates;
    struct str trailing; /* what follows the last stream; it points into the data */
};

/* Fills in `result`, which the caller releases in any case. It stops after `limit` bytes of text.
 */
enum gunzip_state gunzip(struct str data, size_t limit, struct gunzipped *result);
void gunzipped_release(struct gunzipped *result);

static inline bool starts_as_gzip(struct str data)
{
    return str_starts(data, GZIP_SIGNATURE);
}

#endif
