/*
 * Decoding through libzip. It may read the wheel otherwise than pip does, so for this
 * it gets a well-formed archive of one entry, wrapped around the bytes that the audit found.
 */
#include <zip.h>

#include "archive/decode.h"
#include "archive/directory.h"
#include "base/pool.h"

enum {
    VERSION_NEEDED = 63,
    ZIP64_FIELD_SIZE = 16,
};

static void put(struct buf *out, uint64_t value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        buf_putc(out, (char)(value >> 8 * i));
}

static void put_common_fields(struct buf *out, const struct member *member)
{
    put(out, VERSION_NEEDED, 2);
    put(out, 0, 2);
    put(out, member->method, 2);
    put(out, 0, 4);
    put(out, member->crc, 4);
    put(out, UINT64_MAX, 8); /* both sizes are in the zip64 field */
    put(out, 1, 2);
    put(out, 4 + ZIP64_FIELD_SIZE, 2);
}

static void put_name_and_sizes(struct buf *out, const struct member *member)
{
    buf_putc(out, 'm');
    put(out, EXTRA_ZIP64, 2);
    put(out, ZIP64_FIELD_SIZE, 2);
    put(out, member->size, 8);
    put(out, member->packed.len, 8);
}

static void put_directory(struct buf *out, const struct member *member, uint64_t offset)
{
    buf_add(out, CENTRAL_SIGNATURE);
    put(out, VERSION_NEEDED, 2);
    put_common_fields(out, member);
    buf_fill(out, 0, 14);
    put_name_and_sizes(out, member);
    size_t size = out->len;

    buf_add(out, END64_SIGNATURE);
    put(out, 44, 8);
    put(out, VERSION_NEEDED << 16 | VERSION_NEEDED, 4);
    put(out, 0, 8);
    put(out, 1, 8);
    put(out, 1, 8);
    put(out, size, 8);
    put(out, offset, 8);

    buf_add(out, LOCATOR_SIGNATURE);
    put(out, 0, 4);
    put(out, offset + size, 8);
    put(out, 1, 4);

    buf_add(out, END_SIGNATURE);
    put(out, 0, 4);
    buf_fill(out, (char)0xff, 12); /* counts, size and offset are in the zip64 record */
    put(out, 0, 2);
}

static enum decode_end read_entry(zip_file_t *file, decode_sink *sink, void *context)
{
    char piece[DECODE_PIECE];
    zip_int64_t got;
    while ((got = zip_fread(file, piece, sizeof piece)) > 0)
        if (!sink(context, (struct str){piece, (size_t)got}))
            return DECODE_STOPPED;
    int code = zip_error_code_zip(zip_file_get_error(file));
    if (got == 0 || code == ZIP_ER_CRC)
        return DECODE_FINISHED;
    return code == ZIP_ER_MEMORY ? DECODE_NO_MEMORY : DECODE_BROKEN;
}

static zip_t *open_source(zip_source_t *source, int flags)
{
    zip_error_t error;
    zip_error_init(&error);
    zip_t *archive = source ? zip_open_from_source(source, ZIP_RDONLY | flags, &error) : NULL;
    zip_error_fini(&error);
    if (!archive)
        zip_source_free(source);
    return archive;
}

/* libzip's first open fills statics that no lock guards. */
static void warm_up(void)
{
    zip_t *nothing = open_source(zip_source_buffer_create("x", 1, 0, NULL), 0);
    if (nothing)
        zip_discard(nothing);
}

zip_t *libzip_open(zip_source_t *source, int flags)
{
    static struct once warm;
    pool_once(&warm, warm_up);
    return open_source(source, flags);
}

static enum decode_end read_archive(const zip_buffer_fragment_t *parts, size_t count,
                                    decode_sink *sink, void *context)
{
    zip_t *archive = libzip_open(zip_source_buffer_fragment_create(parts, count, 0, NULL), 0);
    zip_file_t *file = archive ? zip_fopen_index(archive, 0, 0) : NULL;
    enum decode_end end = file ? read_entry(file, sink, context) : DECODE_BROKEN;
    if (file)
        zip_fclose(file);
    if (archive)
        zip_discard(archive);
    return end;
}

enum decode_end decode_with_libzip(const struct member *member, decode_sink *sink, void *context)
{
    struct buf header = {0}, directory = {0};
    buf_add(&header, LOCAL_SIGNATURE);
    put_common_fields(&header, member);
    put_name_and_sizes(&header, member);
    put_directory(&directory, member, header.len + member->packed.len);
    const zip_buffer_fragment_t parts[] = {
        {(zip_uint8_t *)header.ptr, header.len},
        {(zip_uint8_t *)member->packed.ptr, member->packed.len},
        {(zip_uint8_t *)directory.ptr, directory.len},
    };
    enum decode_end end = read_archive(parts, COUNT_OF(parts), sink, context);
    buf_release(&header);
    buf_release(&directory);
    return end;
}

bool libzip_can_decode(uint16_t method)
{
    return zip_compression_method_supported(method, 0);
}
