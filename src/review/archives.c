/* New or changed archives inside the wheel, whose contents no diff shows. Known by their bytes. */
#define ZLIB_CONST
#include <zlib.h>

#include "archive/area.h"
#include "base/cursor.h"
#include "review/check.h"

enum {
    TAR_MAGIC_OFFSET = 257,
    ZIP_END_SIZE = 22,
    ZIP_LONGEST_COMMENT = 0xffff,
};

static const struct signature {
    const char *format;
    size_t offset;
    struct str magic;
} signatures[] = {
    {"zip", 0, STR_INIT("PK\3\4")},
    {"tar", TAR_MAGIC_OFFSET, STR_INIT("ustar\0")},
    {"tar", TAR_MAGIC_OFFSET, STR_INIT("ustar  \0")},
    {"gzip", 0, STR_INIT("\x1f\x8b\x08")},
    {"bzip2", 4, STR_INIT("1AY&SY")},
    {"xz", 0, STR_INIT("\3757zXZ\0")},
    {"zstd", 0, STR_INIT("\x28\xb5\x2f\xfd")},
    {"7z", 0, STR_INIT("7z\xbc\xaf\x27\x1c")},
    {"rar", 0, STR_INIT("Rar!\x1a\x07")},
    {"cab", 0, STR_INIT("MSCF\0\0\0\0")},
};

/* Python opens a zip from its end, so it may follow anything: a script, an image. */
static bool ends_as_zip(struct str bytes)
{
    size_t at = bytes.len - min_size(bytes.len, ZIP_END_SIZE + ZIP_LONGEST_COMMENT);
    for (size_t ahead; (ahead = str_find_byte(str_skip(bytes, at), '\6')) != STR_NOT_FOUND;) {
        at += ahead + 1;
        if (!str_ends(str_head(bytes, at), STR("PK\5\6")))
            continue;
        struct cursor cursor = cursor_at(bytes, at + 8);
        size_t end = at - 4, directory_size = cursor_u32(&cursor);
        bool is_zip64 = end >= 20 && str_starts(str_skip(bytes, end - 20), STR("PK\6\7"));
        if (is_zip64 || (directory_size <= end &&
                         str_starts(str_skip(bytes, end - directory_size), STR("PK\1\2"))))
            return true;
    }
    return false;
}

/* Gzip that holds text is shown as that text, so it hides nothing. A tar header has NULs. */
static bool gzip_starts_as_text(struct str bytes)
{
    unsigned char head[BINARY_TEST_BYTES];
    z_stream stream = {
        .next_in = (const Bytef *)bytes.ptr,
        .avail_in = (uInt)min_size(bytes.len, 1 << 20),
        .next_out = head,
        .avail_out = sizeof head,
    };
    if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK)
        return false;
    int status = inflate(&stream, Z_SYNC_FLUSH);
    inflateEnd(&stream);
    return (status == Z_OK || status == Z_STREAM_END) &&
           !bytes_are_binary((struct str){(const char *)head, sizeof head - stream.avail_out});
}

static const char *archive_format(const struct content *content)
{
    if (content->state == CONTENT_WHOLE && ends_as_zip(content->bytes))
        return "zip";
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        const struct signature *signature = &signatures[i];
        if (str_starts(str_skip(content->bytes, signature->offset), signature->magic))
            return strcmp(signature->format, "gzip") == 0 && gzip_starts_as_text(content->bytes)
                       ? NULL
                       : signature->format;
    }
    return NULL;
}

static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(const char *));
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    (void)inspection;
    const char **formats = state;
    if (pair->new && !pair->same_content && pair->new_content.state != CONTENT_UNREADABLE)
        formats[pair->index] = archive_format(&pair->new_content);
}

static void conclude(void *state, struct review *review)
{
    const char **formats = state;
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct pair *pair = &review->pairs[i];
        if (!formats[i])
            continue;
        struct finding finding = {FINDING_NESTED_ARCHIVE, .member = pair->new->path,
                                  .subject = pair->new->path, .new = str_from(formats[i])};
        if (area_of(finding.member) == AREA_TESTS)
            finding.group = STR("in tests");
        review_add(review, finding, "%.*s (%s, %s)", STR_ARG(finding.member), formats[i],
                   pair->old ? "changed" : "added");
    }
}

const struct check check_archives = {start, inspect, conclude};
