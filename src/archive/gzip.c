#include "archive/gzip.h"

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

struct gzip_reader {
    struct str rest;
    size_t limit;
    z_stream headers;
    struct gunzipped *result;
};

/* Python checks neither the reserved flags nor the header's CRC, so zlib must not either. */
static bool read_header(struct gzip_reader *reader)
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

static bool add_text(void *context, struct str piece)
{
    const struct gzip_reader *reader = context;
    struct buf *text = &reader->result->text;
    bool head_grows = text->len < BINARY_TEST_BYTES;
    buf_add(text, piece);
    return text->len <= reader->limit && !(head_grows && bytes_are_binary(buf_str(text)));
}

/* The quick way for the usual file, a single stream whose last four bytes give its size. */
static bool inflate_only_stream(struct gzip_reader *reader)
{
    struct buf *text = &reader->result->text;
    struct cursor tail = cursor_at(reader->rest, reader->rest.len - 4);
    size_t size = cursor_u32(&tail);
    if (!size || size > reader->limit || size / DEFLATE_MAX_RATIO > reader->rest.len ||
        !inflate_at_once(&reader->rest, buf_reserve(text, size), size))
        return false;
    text->len = size;
    return true;
}

static enum gunzip_state read_stream(struct gzip_reader *reader)
{
    const struct buf *text = &reader->result->text;
    size_t start = text->len;
    bool is_first = !reader->result->headers.len;
    if (!read_header(reader))
        return GUNZIP_DAMAGED;
    enum decode_end end = is_first && inflate_only_stream(reader)
                              ? DECODE_FINISHED
                              : inflate_stream(&reader->rest, add_text, reader);
    if (end == DECODE_NO_MEMORY)
        fatal("out of memory");
    if (start < BINARY_TEST_BYTES && text->len > start && bytes_are_binary(buf_str(text)))
        return GUNZIP_OTHER;
    if (end != DECODE_FINISHED && end != DECODE_EARLY)
        return end == DECODE_STOPPED ? GUNZIP_TOO_LARGE : GUNZIP_DAMAGED;

    struct str added = str_skip(buf_str(text), start);
    struct cursor trailer = cursor_at(reader->rest, 0);
    uint32_t crc = cursor_u32(&trailer), size = cursor_u32(&trailer);
    reader->rest = str_skip(reader->rest, trailer.at);
    bool intact = !trailer.failed && crc == crc_update(0, added) && size == (uint32_t)added.len;
    return intact ? GUNZIP_TEXT : GUNZIP_DAMAGED;
}

/* Python reads on after zeros between two streams, so they must not end the text. */
static bool find_next_stream(struct gzip_reader *reader)
{
    size_t padding = 0;
    while (padding < reader->rest.len && reader->rest.ptr[padding] == '\0')
        padding++;
    if (!starts_as_gzip(str_skip(reader->rest, padding)))
        return false;
    buf_add(&reader->result->headers, str_head(reader->rest, padding));
    reader->rest = str_skip(reader->rest, padding);
    return true;
}

enum gunzip_state gunzip(struct str data, size_t limit, struct gunzipped *result)
{
    *result = (struct gunzipped){0};
    if (!starts_as_gzip(data))
        return GUNZIP_OTHER;
    struct gzip_reader reader = {data, limit, .result = result};
    if (inflateInit2(&reader.headers, MAX_WBITS + 16) != Z_OK)
        fatal("out of memory");
    enum gunzip_state state = read_stream(&reader);
    while (state == GUNZIP_TEXT && find_next_stream(&reader))
        state = read_stream(&reader);
    inflateEnd(&reader.headers);
    result->trailing = reader.rest;
    return state;
}

void gunzipped_release(struct gunzipped *result)
{
    buf_release(&result->text);
    buf_release(&result->headers);
    buf_release(&result->dates);
}
