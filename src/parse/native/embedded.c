/*
 * The version strings that well-known libraries leave in a binary. One pass finds each dot between
 * two digits, which is rare in any data; only there is the table consulted.
 */
#include "parse/native/reader.h"

enum {
    LONGEST_MAJOR = 4,
    LONGEST_VERSION = 24
};

/*
 * The text around a library's version. What follows it tells the real thing from a message such as
 * "OpenSSL 1.1.1 or later is needed". There '#' is a digit, ' ' one space or two, and '$' the end
 * of the string or line.
 */
static const struct signature {
    const char *library;
    struct str before;
    const char *after;
} signatures[] = {
    {"OpenSSL", STR_INIT("OpenSSL "), " #"},
    {"LibreSSL", STR_INIT("LibreSSL "), "$"},
    {"AWS-LC", STR_INIT("AWS-LC "), "$"},
    {"Mbed TLS", STR_INIT("bed TLS "), "$"},
    {"libgcrypt", STR_INIT("This is Libgcrypt "), " -"},
    {"libssh", STR_INIT("SSH-2.0-libssh_"), "$"},
    {"libssh2", STR_INIT("SSH-2.0-libssh2_"), "$"},
    {"Kerberos", STR_INIT("KRB5_BRAND: krb5-"), " #"},
    {"curl", STR_INIT("libcurl/"), "$"},
    {"curl", STR_INIT("CLIENT libcurl "), "$"},
    {"libgit2", STR_INIT("libgit2 "), "$"},
    {"zlib", STR_INIT(" deflate "), " Copyright"},
    {"zlib", STR_INIT(" inflate "), " Copyright"},
    {"expat", STR_INIT("expat_"), "$"},
    {"libjpeg-turbo", STR_INIT("libjpeg-turbo version "), " (build"},
    {"mozjpeg", STR_INIT("mozjpeg version "), " (build"},
    {"libpng", STR_INIT("libpng version "), "$"},
    {"libpng", STR_INIT("libpng version "), " - "},
    {"libtiff", STR_INIT("LIBTIFF, Version "), "$"},
    {"FFmpeg", STR_INIT("FFmpeg version "), "$"},
    {"FFmpeg", STR_INIT("FFmpeg version n"), "$"},
    {"Opus", STR_INIT("libopus "), "$"},
    {"FLAC", STR_INIT("reference libFLAC "), " #"},
    {"libsndfile", STR_INIT("libsndfile-"), "$"},
    {"OpenBLAS", STR_INIT("OpenBLAS "), " DYNAMIC_ARCH"},
    {"OpenBLAS", STR_INIT("OpenBLAS "), " USE"},
    {"OpenBLAS", STR_INIT("OpenBLAS "), " NO_"},
    {"OpenBLAS", STR_INIT("OpenBLAS "), " $"},
    {"HDF5", STR_INIT("HDF5 library version: "), "$"},
    {"Lua", STR_INIT("$LuaVersion: Lua "), " Copyright"},
};

/* These keep a bare number. It is believed only in the library itself, and only if it is alone. */
static const struct {
    const char *file, *library;
} bare_signatures[] = {
    {"liblzma", "xz"},         {"libzstd", "zstd"},         {"liblz4", "LZ4"},
    {"libsqlite3", "SQLite"},  {"libharfbuzz", "HarfBuzz"}, {"libopenjp2", "OpenJPEG"},
    {"libnghttp2", "nghttp2"}, {"libyaml", "LibYAML"},      {"libsodium", "libsodium"},
    {"libavif", "libavif"},    {"libidn2", "libidn2"},      {"libuv", "libuv"},
};

static bool follows(struct str text, const char *pattern)
{
    struct cursor cursor = cursor_at(text, 0);
    for (; *pattern; pattern++) {
        char byte = (char)cursor_u8(&cursor);
        bool matches = *pattern == '#'   ? ascii_is_digit(byte)
                       : *pattern == '$' ? byte == '\0' || byte == '\n' || byte == '\r'
                                         : byte == *pattern;
        if (!matches)
            return false;
        if (byte == ' ' && str_starts(str_skip(text, cursor.at), STR(" ")))
            cursor_skip(&cursor, 1);
    }
    return true;
}

static bool is_version_byte(char byte)
{
    return ascii_is_alnum(byte) || byte == '.' || byte == '-' || byte == '+';
}

/* A number such as "3.0.4" or "1.1.1w", and all that lies on either side of it. */
struct candidate {
    struct str before, version, after;
};

/* Finds the next candidate from `*at` on, and moves `*at` past it. */
static bool next_candidate(struct str data, size_t *at, struct candidate *found)
{
    for (size_t skipped; (skipped = str_find_byte(str_skip(data, *at), '.')) != STR_NOT_FOUND;) {
        size_t dot = *at + skipped, start = dot, end = dot + 1;
        *at = end;
        while (start && dot - start < LONGEST_MAJOR && ascii_is_digit(data.ptr[start - 1]))
            start--;
        if (start == dot || end == data.len || !ascii_is_digit(data.ptr[end]))
            continue;
        while (end < data.len && is_version_byte(data.ptr[end]))
            end++;
        *at = end;
        if (end - start <= LONGEST_VERSION) {
            *found = (struct candidate){
                str_head(data, start), bytes_within(data, start, end - start), str_skip(data, end)};
            return true;
        }
    }
    return false;
}

static const char *library_of(const struct candidate *candidate)
{
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (str_ends(candidate->before, signatures[i].before) &&
            follows(candidate->after, signatures[i].after))
            return signatures[i].library;
    return NULL;
}

/* Three numbers that are a string of their own. */
static bool is_bare(const struct candidate *candidate)
{
    struct str rest = candidate->version, part;
    uint64_t number;
    size_t parts = 0;
    for (; str_next(&rest, '.', &part); parts++)
        if (!str_to_u64(part, &number))
            return false;
    return parts == 3 && str_starts(candidate->after, STR("\0")) &&
           (!candidate->before.len || str_ends(candidate->before, STR("\0")));
}

/* The library of `bare_signatures` that the binary says it is, or NULL. */
static const char *own_library(const struct native *native)
{
    const struct native_facts *names = &native->facts[FACT_OWN_NAME];
    struct str name = names->len ? names->items[0].name : STR_NONE;
    name = str_basename(str_skip(name, name.len > 255 ? name.len - 255 : 0));
    for (size_t i = 0; i < COUNT_OF(bare_signatures); i++) {
        struct str rest = name;
        if (str_eat(&rest, str_from(bare_signatures[i].file)) && rest.len &&
            !ascii_is_alnum(rest.ptr[0]))
            return bare_signatures[i].library;
    }
    return NULL;
}

void embedded_scan(struct native_reader *reader, struct str constants)
{
    constants = str_head(constants, reader->scan_allowance);
    reader->scan_allowance -= constants.len;

    struct str bare = STR_NONE;
    bool ambiguous = false;
    struct candidate candidate;
    for (size_t at = 0; next_candidate(constants, &at, &candidate);) {
        const char *library = library_of(&candidate);
        if (library) {
            reader_add_versioned(reader, FACT_EMBEDDED, str_from(library), candidate.version);
        } else if (is_bare(&candidate)) {
            ambiguous |= bare.len && !str_eq(bare, candidate.version);
            bare = candidate.version;
        }
    }
    if (bare.len && !ambiguous)
        reader_add_versioned(reader, FACT_EMBEDDED, str_from(own_library(reader->native)), bare);
}
