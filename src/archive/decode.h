/* The compression methods. For archive/ alone. */
#ifndef WHL_ARCHIVE_DECODE_H
#define WHL_ARCHIVE_DECODE_H

#include "archive/member.h"

enum {
    DECODE_PIECE = 64 << 10
};

/* Takes the next piece of output; false stops the decoder. */
typedef bool decode_sink(void *context, struct str piece);

enum decode_end {
    DECODE_FINISHED,   /* the stream and the packed bytes ended together */
    DECODE_EARLY,      /* packed bytes follow the end of the stream */
    DECODE_UNFINISHED, /* the packed bytes ended first */
    DECODE_STOPPED,    /* by the sink */
    DECODE_BROKEN,
    DECODE_NO_MEMORY,
};

/* Why members of this method cannot be decoded, or NULL. */
const char *decode_obstacle(uint16_t method);

/* Decodes a member that has no obstacle. Sizes and CRC are the caller's to check. */
enum decode_end decode(const struct member *member, decode_sink *sink, void *context);

/* The same for the methods that are left to libzip. */
enum decode_end decode_with_libzip(const struct member *member, decode_sink *sink, void *context);
bool libzip_can_decode(uint16_t method);

/* Opens an archive to read, from any thread. NULL if it is refused. It takes over `source`. */
struct zip_source;
struct zip *libzip_open(struct zip_source *source, int flags);

/* Inflates the deflate stream at the start of `*packed`, and takes what it has read off that. */
enum decode_end inflate_stream(struct str *packed, decode_sink *sink, void *context);

/* The same for one bzip2 or xz stream, whose end is DECODE_FINISHED whatever follows it. */
enum decode_end bunzip_stream(struct str *packed, decode_sink *sink, void *context);
enum decode_end unxz_stream(struct str *packed, decode_sink *sink, void *context);

/*
 * The quick way, for a flawless stream of exactly `size` bytes. On false nothing is taken, and
 * inflate_stream is the judge: the stream is odd, or this build has no libdeflate. Above
 * INFLATE_STRICT_BYTES it takes a few streams that zlib refuses.
 */
bool inflate_at_once(struct str *packed, void *into, size_t size);

uint32_t crc_update(uint32_t crc, struct str bytes);

#endif
