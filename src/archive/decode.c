#include "archive/decode.h"

#include <bzlib.h>
#include <lzma.h>
#define ZLIB_CONST
#include <zlib.h>
#ifdef HAVE_LIBDEFLATE
#include <libdeflate.h>
#endif

#include "archive/deflate_header.h"
#include "base/cursor.h"

static enum decode_end decode_stored(struct str packed, decode_sink *sink, void *context)
{
    for (; packed.len; packed = str_skip(packed, DECODE_PIECE))
        if (!sink(context, str_head(packed, DECODE_PIECE)))
            return DECODE_STOPPED;
    return DECODE_FINISHED;
}

static enum decode_end run_inflate(z_stream *stream, struct str *packed, decode_sink *sink,
                                   void *context)
{
    uint8_t piece[DECODE_PIECE];
    for (;;) {
        stream->next_in = (const uint8_t *)packed->ptr;
        stream->avail_in = (uInt)min_size(packed->len, 1 << 30);
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        int status = inflate(stream, Z_NO_FLUSH);
        *packed = str_skip(*packed, (size_t)((const char *)stream->next_in - packed->ptr));
        if (!sink(context, (struct str){(const char *)piece, sizeof piece - stream->avail_out}))
            return DECODE_STOPPED;
        if (status == Z_STREAM_END)
            return packed->len ? DECODE_EARLY : DECODE_FINISHED;
        if (status == Z_BUF_ERROR)
            return DECODE_UNFINISHED;
        if (status != Z_OK)
            return status == Z_MEM_ERROR ? DECODE_NO_MEMORY : DECODE_BROKEN;
    }
}

enum decode_end inflate_stream(struct str *packed, decode_sink *sink, void *context)
{
    z_stream stream = {0};
    if (inflateInit2(&stream, -MAX_WBITS) != Z_OK)
        return DECODE_NO_MEMORY;
    enum decode_end end = run_inflate(&stream, packed, sink, context);
    inflateEnd(&stream);
    return end;
}

static enum decode_end run_lzma(lzma_stream *stream, decode_sink *sink, void *context)
{
    uint8_t piece[DECODE_PIECE];
    for (;;) {
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        lzma_ret status = lzma_code(stream, LZMA_RUN);
        if (!sink(context, (struct str){(const char *)piece, sizeof piece - stream->avail_out}))
            return DECODE_STOPPED;
        if (status == LZMA_STREAM_END || status == LZMA_BUF_ERROR)
            return status == LZMA_STREAM_END ? DECODE_FINISHED : DECODE_UNFINISHED;
        if (status == LZMA_MEM_ERROR || status == LZMA_MEMLIMIT_ERROR)
            return DECODE_NO_MEMORY;
        if (status != LZMA_OK)
            return DECODE_BROKEN;
    }
}

static enum decode_end decode_lzma(const struct member *member, decode_sink *sink, void *context)
{
    struct cursor cursor = cursor_at(member->packed, 2);
    struct str properties = cursor_bytes(&cursor, cursor_u16(&cursor));
    lzma_filter filters[] = {{.id = LZMA_FILTER_LZMA1}, {.id = LZMA_VLI_UNKNOWN}};
    if (cursor.failed || lzma_properties_decode(filters, NULL, (const uint8_t *)properties.ptr,
                                                properties.len) != LZMA_OK)
        return DECODE_BROKEN;

    /* The stream may ask for a 4 GiB dictionary, but can refer to no more than its own output. */
    lzma_options_lzma *options = filters[0].options;
    if (options->dict_size > member->size)
        options->dict_size = (uint32_t)member->size;
    lzma_stream stream = LZMA_STREAM_INIT;
    lzma_ret status = lzma_raw_decoder(&stream, filters);
    enum decode_end end = status == LZMA_MEM_ERROR ? DECODE_NO_MEMORY : DECODE_BROKEN;
    if (status == LZMA_OK) {
        stream.next_in = (const uint8_t *)member->packed.ptr + cursor.at;
        stream.avail_in = cursor_left(&cursor);
        end = run_lzma(&stream, sink, context);
    }
    /* The end marker is optional in a zip archive. */
    if (end == DECODE_FINISHED || end == DECODE_UNFINISHED)
        end = stream.avail_in ? DECODE_EARLY : DECODE_FINISHED;
    lzma_end(&stream);
    free(options);
    return end;
}

enum decode_end unxz_stream(struct str *packed, decode_sink *sink, void *context)
{
    enum {
        MOST_MEMORY = 160 << 20 /* xz -9 needs 65 MiB */
    };
    lzma_stream stream = LZMA_STREAM_INIT;
    if (lzma_stream_decoder(&stream, MOST_MEMORY, 0) != LZMA_OK)
        return DECODE_NO_MEMORY;
    stream.next_in = (const uint8_t *)packed->ptr;
    stream.avail_in = packed->len;
    enum decode_end end = run_lzma(&stream, sink, context);
    *packed = str_skip(*packed, packed->len - stream.avail_in);
    lzma_end(&stream);
    return end;
}

static enum decode_end run_bzip2(bz_stream *stream, struct str *packed, decode_sink *sink,
                                 void *context)
{
    char piece[DECODE_PIECE];
    for (;;) {
        stream->next_in = (char *)packed->ptr;
        stream->avail_in = (unsigned)min_size(packed->len, 1 << 30);
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        int status = BZ2_bzDecompress(stream);
        *packed = str_skip(*packed, (size_t)(stream->next_in - packed->ptr));
        if (!sink(context, (struct str){piece, sizeof piece - stream->avail_out}))
            return DECODE_STOPPED;
        if (status != BZ_OK)
            return status == BZ_STREAM_END  ? DECODE_FINISHED
                   : status == BZ_MEM_ERROR ? DECODE_NO_MEMORY
                                            : DECODE_BROKEN;
        if (!packed->len && stream->avail_out)
            return DECODE_UNFINISHED;
    }
}

enum decode_end bunzip_stream(struct str *packed, decode_sink *sink, void *context)
{
    bz_stream stream = {0};
    if (BZ2_bzDecompressInit(&stream, 0, 0) != BZ_OK)
        return DECODE_NO_MEMORY;
    enum decode_end end = run_bzip2(&stream, packed, sink, context);
    BZ2_bzDecompressEnd(&stream);
    return end;
}

const char *decode_obstacle(uint16_t method)
{
    switch (method) {
    case METHOD_STORED:
    case METHOD_DEFLATE:
    case METHOD_BZIP2:
    case METHOD_LZMA:
        return NULL;
    case METHOD_ZSTD:
        return libzip_can_decode(method)
                   ? NULL
                   : "it is compressed with Zstandard, which this libzip cannot read";
    default:
        return "it is compressed with a method that pip cannot read";
    }
}

enum decode_end decode(const struct member *member, decode_sink *sink, void *context)
{
    struct str packed = member->packed;
    if (member->method == METHOD_STORED || !packed.len)
        return decode_stored(packed, sink, context);
    if (member->method == METHOD_DEFLATE)
        return inflate_stream(&packed, sink, context);
    if (member->method == METHOD_BZIP2) {
        enum decode_end end = bunzip_stream(&packed, sink, context);
        return end == DECODE_FINISHED && packed.len ? DECODE_EARLY : end;
    }
    if (member->method == METHOD_LZMA)
        return decode_lzma(member, sink, context);
    return decode_with_libzip(member, sink, context);
}

#ifdef HAVE_LIBDEFLATE

bool inflate_at_once(struct str *packed, void *into, size_t size)
{
    if (size <= INFLATE_STRICT_BYTES && !deflate_is_one_plain_block(*packed))
        return false;
    struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
    if (!decompressor)
        return false;
    size_t used;
    enum libdeflate_result result = libdeflate_deflate_decompress_ex(
        decompressor, packed->ptr, packed->len, into, size, &used, NULL);
    libdeflate_free_decompressor(decompressor);
    if (result == LIBDEFLATE_SUCCESS)
        *packed = str_skip(*packed, used);
    return result == LIBDEFLATE_SUCCESS;
}

uint32_t crc_update(uint32_t crc, struct str bytes)
{
    return bytes.len ? libdeflate_crc32(crc, bytes.ptr, bytes.len) : crc;
}

#else

bool inflate_at_once(struct str *packed, void *into, size_t size)
{
    (void)packed;
    (void)size;
    (void)into;
    return false;
}

uint32_t crc_update(uint32_t crc, struct str bytes)
{
    return bytes.len ? (uint32_t)crc32_z(crc, (const uint8_t *)bytes.ptr, bytes.len) : crc;
}

#endif
