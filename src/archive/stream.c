#include "archive/stream.h"

#define ZLIB_CONST
#include <zlib.h>

#include "archive/decode.h"
#include "base/cursor.h"

enum {
    FLAGS_AT = 3,
    KNOWN_FLAGS = 0x1f,
    DATE_AT = 4,
    DATE_SIZE = 4,
    AT_FIRST_BLOCK = 128, /* a bit of zlib's `data_type` */
};

struct reader {
    struct str rest;
    uint64_t limit;
    z_stream headers;
    struct unpacked *result;
};

/* Python checks neither the reserved flags nor the header's CRC, so zlib must not either. */
static bool read_header(struct reader *reader)
{
    struct str data = reader->rest;
    z_stream *stream = &reader->headers;
    uint8_t start[DATE_AT], no_output;
    if (data.len < sizeof start || inflateReset(stream) != Z_OK)
        return false;
    memcpy(start, data.ptr, sizeof start);
    start[FLAGS_AT] &= KNOWN_FLAGS;
    inflateValidate(stream, false);
    stream->next_out = &no_output;
    stream->next_in = start;
    stream->avail_in = sizeof start;
    inflate(stream, Z_BLOCK);
    stream->next_in = (const uint8_t *)data.ptr + sizeof start;
    stream->avail_in = (uInt)min_size(data.len - sizeof start, 1 << 30);
    if (inflate(stream, Z_BLOCK) != Z_OK || !(stream->data_type & AT_FIRST_BLOCK))
        return false;

    struct str header = str_head(data, stream->total_in);
    buf_add(&reader->result->headers, str_head(header, DATE_AT));
    buf_add(&reader->result->dates, str_head(str_skip(header, DATE_AT), DATE_SIZE));
    buf_add(&reader->result->headers, str_skip(header, DATE_AT + DATE_SIZE));
    reader->rest = str_skip(data, header.len);
    return true;
}

static bool add_piece(void *context, struct str piece)
{
    const struct reader *reader = context;
    buf_add(&reader->result->bytes, piece);
    return reader->result->bytes.len <= reader->limit;
}

/* The quick way for the usual file, a single stream whose last four bytes give its size. */
static bool inflate_only_stream(struct reader *reader)
{
    struct buf *bytes = &reader->result->bytes;
    struct cursor tail = cursor_at(reader->rest, reader->rest.len - 4);
    size_t size = cursor_u32(&tail);
    if (!size || size > reader->limit || size / DEFLATE_MAX_RATIO > reader->rest.len ||
        !inflate_at_once(&reader->rest, buf_reserve(bytes, size), size))
        return false;
    bytes->len = size;
    return true;
}

static enum decode_end read_gzip(struct reader *reader)
{
    const struct buf *bytes = &reader->result->bytes;
    size_t start = bytes->len;
    bool is_first = !reader->result->headers.len;
    if (!read_header(reader))
        return DECODE_BROKEN;
    enum decode_end end = is_first && inflate_only_stream(reader)
                              ? DECODE_FINISHED
                              : inflate_stream(&reader->rest, add_piece, reader);
    if (end != DECODE_FINISHED && end != DECODE_EARLY)
        return end;

    struct str added = str_skip(buf_str(bytes), start);
    struct cursor trailer = cursor_at(reader->rest, 0);
    uint32_t crc = cursor_u32(&trailer), size = cursor_u32(&trailer);
    reader->rest = str_skip(reader->rest, trailer.at);
    bool intact = !trailer.failed && crc == crc_update(0, added) && size == (uint32_t)added.len;
    return intact ? DECODE_FINISHED : DECODE_BROKEN;
}

/* Zeros between two streams must not end the data: Python's gzip and xz(1) read on. */
static bool find_next_stream(struct reader *reader, enum archive_format format)
{
    size_t padding = 0;
    while (padding < reader->rest.len && reader->rest.ptr[padding] == '\0')
        padding++;
    if (!starts_as(str_skip(reader->rest, padding), format))
        return false;
    buf_add(&reader->result->headers, str_head(reader->rest, padding));
    reader->rest = str_skip(reader->rest, padding);
    return true;
}

enum stream_end stream_unpack(struct unpacked *result, enum archive_format format, struct str data,
                              uint64_t limit)
{
    *result = (struct unpacked){0};
    struct reader reader = {data, limit, .result = result};
    if (inflateInit2(&reader.headers, MAX_WBITS + 16) != Z_OK)
        fatal("out of memory");
    enum decode_end end;
    do
        end = format == ARCHIVE_GZIP    ? read_gzip(&reader)
              : format == ARCHIVE_BZIP2 ? bunzip_stream(&reader.rest, add_piece, &reader)
                                        : unxz_stream(&reader.rest, add_piece, &reader);
    while (end == DECODE_FINISHED && find_next_stream(&reader, format));
    inflateEnd(&reader.headers);
    result->trailing = reader.rest;
    if (end == DECODE_STOPPED || end == DECODE_NO_MEMORY)
        return STREAM_TOO_LARGE;
    return end == DECODE_FINISHED ? STREAM_WHOLE : STREAM_DAMAGED;
}

void unpacked_release(struct unpacked *result)
{
    buf_release(&result->bytes);
    buf_release(&result->headers);
    buf_release(&result->dates);
}
