/*
 * libdeflate takes some streams that zlib, and so Python, refuses: codes that are incomplete, and
 * symbols that the format reserves. A block's header tells whether it can have either.
 */
#ifndef WHL_ARCHIVE_DEFLATE_HEADER_H
#define WHL_ARCHIVE_DEFLATE_HEADER_H

#include "base/str.h"

/* Up to this size a member goes to zlib unless it is plain. For a larger one zlib is too slow. */
enum {
    INFLATE_STRICT_BYTES = 64 << 10
};

/* Whether the stream is one block whose codes are complete and have no reserved symbol. */
bool deflate_is_one_plain_block(struct str packed);

#endif
