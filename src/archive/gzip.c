#include "archive/gzip.h"

#define ZLIB_CONST
#include <zlib.h>
#ifdef HAVE_LIBDEFLATE
#include <libdeflate.h>
#endif

#include "archive/content.h"
#include "base/alloc.h"
#include "base/cursor.h"

enum {
    FLAG_HEADER_CRC = 2,
    FLAG_EXTRA = 4,
    FLAG_NAME = 8,
    FLAG_COMMENT = 16,
    FLAGS_RESERVED = 0xe0,
};

enum {
    DATE_AT = 4,
    DATE_SIZE = 4,
    PIECE = 64 << 10,
};

static void skip_c_string(struct cursor *cursor)
{
    size_t len = str_find_byte(str_skip(cursor->data, cursor->at), '\0');
    cursor_skip(cursor, len == STR_NOT_FOUND ? UINT64_MAX : len + 1);
}

static bool read_header(struct cursor *cursor, struct gunzipped *result)
{
    struct str start = str_skip(cursor->data, cursor->at);
    size_t first = cursor->at;
    cursor_skip(cursor, 3);
    uint64_t flags = cursor_uint(cursor, 1);
    cursor_skip(cursor, DATE_SIZE + 2);
    if (flags & FLAG_EXTRA)
        cursor_skip(cursor, cursor_uint(cursor, 2));
    if (flags & FLAG_NAME)
        skip_c_string(cursor);
    if (flags & FLAG_COMMENT)
        skip_c_string(cursor);
    if (flags & FLAG_HEADER_CRC)
        cursor_skip(cursor, 2);
    if (cursor->failed || flags & FLAGS_RESERVED)
        return false;
    struct str header = str_head(start, cursor->at - first);
    buf_add(&result->headers, str_head(header, DATE_AT));
    buf_add(&result->dates, str_head(str_skip(header, DATE_AT), DATE_SIZE));
    buf_add(&result->headers, str_skip(header, DATE_AT + DATE_SIZE));
    return true;
}

static enum gunzip_state run_inflate(z_stream *stream, struct cursor *cursor, size_t limit,
                                     struct buf *text)
{
    for (;;) {
        uInt offered = (uInt)min_size(cursor_left(cursor), 1 << 30);
        stream->next_in = (const uint8_t *)cursor->data.ptr + cursor->at;
        stream->avail_in = offered;
        stream->next_out = (uint8_t *)buf_reserve(text, PIECE);
        stream->avail_out = PIECE;
        int status = inflate(stream, Z_NO_FLUSH);
        cursor_skip(cursor, offered - stream->avail_in);
        bool head_grew = text->len < PIECE;
        text->len += PIECE - stream->avail_out;
        if (head_grew && bytes_are_binary(buf_str(text)))
            return GUNZIP_OTHER;
        if (text->len > limit)
            return GUNZIP_TOO_LARGE;
        if (status != Z_OK)
            return status == Z_STREAM_END ? GUNZIP_TEXT : GUNZIP_DAMAGED;
    }
}

static enum gunzip_state inflate_stream(struct cursor *cursor, size_t limit, struct buf *text)
{
    z_stream stream = {0};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        fatal("out of memory");
    enum gunzip_state state = run_inflate(&stream, cursor, limit, text);
    inflateEnd(&stream);
    return state;
}

#ifdef HAVE_LIBDEFLATE

/* The quick way for the usual file, a single stream whose last four bytes give its size. */
static bool inflate_at_once(struct cursor *cursor, size_t limit, struct buf *text)
{
    struct cursor tail = cursor_at(cursor->data, cursor->data.len - 4);
    size_t size = (size_t)cursor_uint(&tail, 4), used;
    struct libdeflate_decompressor *decompressor;
    if (size > limit || size / DEFLATE_MAX_RATIO > cursor_left(cursor) ||
        !(decompressor = libdeflate_alloc_decompressor()))
        return false;
    enum libdeflate_result result = libdeflate_deflate_decompress_ex(
        decompressor, cursor->data.ptr + cursor->at, cursor_left(cursor), buf_reserve(text, size),
        size, &used, NULL);
    libdeflate_free_decompressor(decompressor);
    if (result != LIBDEFLATE_SUCCESS || bytes_are_binary((struct str){text->ptr, size}))
        return false;
    text->len = size;
    cursor_skip(cursor, used);
    return true;
}

static uint32_t crc_of(struct str bytes)
{
    return libdeflate_crc32(0, bytes.ptr, bytes.len);
}

#else

#define inflate_at_once(cursor, limit, text) false

static uint32_t crc_of(struct str bytes)
{
    return (uint32_t)crc32_z(0, (const uint8_t *)bytes.ptr, bytes.len);
}

#endif

static enum gunzip_state read_stream(struct cursor *cursor, size_t limit, struct gunzipped *result)
{
    bool is_first = cursor->at == 0;
    size_t start = result->text.len;
    if (!read_header(cursor, result))
        return GUNZIP_DAMAGED;
    if (!is_first || !inflate_at_once(cursor, limit, &result->text)) {
        enum gunzip_state state = inflate_stream(cursor, limit, &result->text);
        if (state != GUNZIP_TEXT)
            return state;
    }
    struct str added = str_skip(buf_str(&result->text), start);
    uint64_t crc = cursor_uint(cursor, 4), size = cursor_uint(cursor, 4);
    bool intact = !cursor->failed && crc == crc_of(added) && size == (uint32_t)added.len;
    return intact ? GUNZIP_TEXT : GUNZIP_DAMAGED;
}

/* Python's gzip module reads on after zeros between two streams, so they must not end the text. */
static size_t count_padding(struct str rest)
{
    size_t len = 0;
    while (len < rest.len && rest.ptr[len] == '\0')
        len++;
    return len;
}

enum gunzip_state gunzip(struct str data, size_t limit, struct gunzipped *result)
{
    *result = (struct gunzipped){0};
    if (!starts_as_gzip(data))
        return GUNZIP_OTHER;
    for (struct cursor cursor = {.data = data};;) {
        enum gunzip_state state = read_stream(&cursor, limit, result);
        if (state != GUNZIP_TEXT)
            return state;
        result->trailing = str_skip(data, cursor.at);
        size_t padding = count_padding(result->trailing);
        if (!starts_as_gzip(str_skip(result->trailing, padding)))
            return GUNZIP_TEXT;
        buf_add(&result->headers, cursor_bytes(&cursor, padding));
    }
}

void gunzipped_release(struct gunzipped *result)
{
    buf_release(&result->text);
    buf_release(&result->headers);
    buf_release(&result->dates);
}
