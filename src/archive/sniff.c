#include "archive/sniff.h"

#include "base/cursor.h"
#include "parse/text.h"

enum {
    TAR_MAGIC_OFFSET = 257,
    ZIP_LONGEST_TAIL = (1 << 16) + ZIP_END_SIZE,
};

static const struct magic {
    enum archive_format format;
    size_t offset;
    struct str bytes;
} magics[] = {
    {ARCHIVE_ZIP, 0, STR_INIT("PK\3\4")},
    {ARCHIVE_TAR, TAR_MAGIC_OFFSET, STR_INIT("ustar\0")},
    {ARCHIVE_TAR, TAR_MAGIC_OFFSET, STR_INIT("ustar  \0")},
    {ARCHIVE_GZIP, 0, STR_INIT("\x1f\x8b\x08")},
    {ARCHIVE_BZIP2, 4, STR_INIT("1AY&SY")},
    {ARCHIVE_BZIP2, 4, STR_INIT("\x17rE8P\x90")}, /* a stream with no data */
    {ARCHIVE_XZ, 0, STR_INIT("\3757zXZ\0")},
    {ARCHIVE_ZSTD, 0, STR_INIT("\x28\xb5\x2f\xfd")},
    {ARCHIVE_7Z, 0, STR_INIT("7z\xbc\xaf\x27\x1c")},
    {ARCHIVE_RAR, 0, STR_INIT("Rar!\x1a\x07")},
    {ARCHIVE_CAB, 0, STR_INIT("MSCF\0\0\0\0")},
};

const char *archive_format_name(enum archive_format format)
{
    static const char *const names[] = {
        [ARCHIVE_NONE] = "data", [ARCHIVE_ZIP] = "zip",     [ARCHIVE_TAR] = "tar",
        [ARCHIVE_GZIP] = "gzip", [ARCHIVE_BZIP2] = "bzip2", [ARCHIVE_XZ] = "xz",
        [ARCHIVE_ZSTD] = "zstd", [ARCHIVE_7Z] = "7z",       [ARCHIVE_RAR] = "rar",
        [ARCHIVE_CAB] = "cab",
    };
    return names[format];
}

/* The last 22 bytes if they are an end record with no comment, else the last signature. */
size_t zip_find_end(struct str bytes)
{
    if (bytes.len < ZIP_END_SIZE)
        return STR_NOT_FOUND;
    size_t last = bytes.len - ZIP_END_SIZE;
    if (str_starts(str_skip(bytes, last), END_SIGNATURE) && str_ends(bytes, STR("\0\0")))
        return last;
    size_t at = bytes.len - min_size(bytes.len, ZIP_LONGEST_TAIL), found = STR_NOT_FOUND;
    struct str tail = str_skip(bytes, at);
    /* Text has no such byte, so this is one quick sweep. */
    for (size_t seen = 0, ahead;
         (ahead = str_find_byte(str_skip(tail, seen), '\6')) != STR_NOT_FOUND;) {
        seen += ahead + 1;
        if (str_ends(str_head(tail, seen), END_SIGNATURE))
            found = at + seen - END_SIGNATURE.len;
    }
    return found <= last ? found : STR_NOT_FOUND;
}

/* Python opens a zip from its end, so it may follow anything: a script, an image. */
static bool ends_as_zip(struct str bytes)
{
    size_t end = zip_find_end(bytes);
    if (end == STR_NOT_FOUND)
        return false;
    struct cursor record = cursor_at(bytes, end + 12);
    size_t directory_size = cursor_u32(&record);
    return (end >= ZIP_LOCATOR_SIZE &&
            str_starts(str_skip(bytes, end - ZIP_LOCATOR_SIZE), LOCATOR_SIGNATURE)) ||
           (directory_size <= end &&
            str_starts(str_skip(bytes, end - directory_size), CENTRAL_SIGNATURE));
}

static bool has_magic(struct str head, const struct magic *magic)
{
    return head.len > magic->offset && head.ptr[magic->offset] == magic->bytes.ptr[0] &&
           str_starts(str_skip(head, magic->offset), magic->bytes);
}

bool starts_as(struct str head, enum archive_format format)
{
    for (const struct magic *magic = magics; magic < magics + COUNT_OF(magics); magic++)
        if (magic->format == format && has_magic(head, magic))
            return true;
    return false;
}

/* A tar can end in a zip, as a wheelhouse does, and a tar's reader sees all of that and more. */
static enum archive_format archive_format_of(struct str head, uint64_t size)
{
    const struct magic *magic = magics;
    while (magic < magics + COUNT_OF(magics) && !has_magic(head, magic))
        magic++;
    enum archive_format format = magic < magics + COUNT_OF(magics) ? magic->format : ARCHIVE_NONE;
    return format != ARCHIVE_TAR && head.len == size && ends_as_zip(head) ? ARCHIVE_ZIP : format;
}

struct kind kind_of(struct str head, uint64_t size)
{
    return (struct kind){
        .binary = bytes_are_binary(head),
        .shebang = str_starts(head, STR("#!")),
        .native = native_format_of(head, size),
        .archive = archive_format_of(head, size),
    };
}

struct str name_as_stored(struct str name)
{
    while (name.len && (name.ptr[name.len - 1] == '.' || name.ptr[name.len - 1] == ' '))
        name.len--;
    return name;
}

/* What follows the last dot. */
static struct str suffix_of(struct str name)
{
    name = name_as_stored(name);
    size_t dot = str_rfind_byte(name, '.');
    return dot == STR_NOT_FOUND ? STR_NONE : str_skip(name, dot + 1);
}

enum language language_of(struct str name)
{
    static const struct {
        char suffix[8];
        enum language language;
    } known[] = {
        {"py", LANGUAGE_PYTHON},    {"pyw", LANGUAGE_PYTHON},    {"pyi", LANGUAGE_STUB},
        {"mo", LANGUAGE_MESSAGES},  {"po", LANGUAGE_MESSAGES},   {"pth", LANGUAGE_PTH},
        {"so", LANGUAGE_EXTENSION}, {"pyd", LANGUAGE_EXTENSION}, {"pyc", LANGUAGE_BYTECODE},
        {"pyo", LANGUAGE_BYTECODE}, {"sh", LANGUAGE_SCRIPT},     {"bash", LANGUAGE_SCRIPT},
        {"zsh", LANGUAGE_SCRIPT},   {"js", LANGUAGE_SCRIPT},     {"mjs", LANGUAGE_SCRIPT},
        {"cjs", LANGUAGE_SCRIPT},   {"pl", LANGUAGE_SCRIPT},     {"rb", LANGUAGE_SCRIPT},
        {"lua", LANGUAGE_SCRIPT},   {"ps1", LANGUAGE_SCRIPT},    {"bat", LANGUAGE_SCRIPT},
        {"cmd", LANGUAGE_SCRIPT},   {"start", LANGUAGE_START},
    };
    char lower[sizeof known->suffix] = {0};
    struct str suffix = str_head(suffix_of(name), sizeof lower);
    for (size_t i = 0; i < suffix.len; i++)
        lower[i] = ascii_lower(suffix.ptr[i]);
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (memcmp(lower, known[i].suffix, sizeof lower) == 0)
            return known[i].language;
    return LANGUAGE_NONE;
}

/*
 * Honest binaries have endless suffixes (.node, .mexa64, .cubin, .3), so the list is of those that
 * promise something else: source, text, data, pictures, sound, fonts and archives.
 */
bool name_denies_native_code(struct str name)
{
    static const char others[] =
        "pyx pxd typed ipynb c h cc cpp hpp f90 rs go java ts map php sql txt md rst log html htm "
        "css xml json yaml yml toml ini cfg conf csv tsv pot pem crt key pdf doc docx xls xlsx dat "
        "data db sqlite pkl pickle npy npz h5 onnx pt safetensors parquet png jpg jpeg gif bmp ico "
        "svg webp tif tiff wav mp3 mp4 ogg ttf otf woff woff2 zip whl egg jar tar gz tgz bz2 xz "
        "zst";
    enum language language = language_of(name);
    return language ? language != LANGUAGE_EXTENSION : text_is_listed(suffix_of(name), others);
}
