/* What a file is: by its bytes, its kind; by its name, its language. */
#ifndef WHL_ARCHIVE_SNIFF_H
#define WHL_ARCHIVE_SNIFF_H

#include "parse/native.h"

#define LOCAL_SIGNATURE STR("PK\3\4")
#define CENTRAL_SIGNATURE STR("PK\1\2")
#define END_SIGNATURE STR("PK\5\6")
#define END64_SIGNATURE STR("PK\6\6")
#define LOCATOR_SIGNATURE STR("PK\6\7")
#define DESCRIPTOR_SIGNATURE STR("PK\7\10")

enum {
    BINARY_TEST_BYTES = 8000,
    ZIP_END_SIZE = 22,
    ZIP_LOCATOR_SIZE = 20,
};

enum archive_format {
    ARCHIVE_NONE,
    ARCHIVE_ZIP,
    ARCHIVE_TAR,
    ARCHIVE_GZIP,
    ARCHIVE_BZIP2,
    ARCHIVE_XZ,
    ARCHIVE_ZSTD,
    ARCHIVE_7Z,
    ARCHIVE_RAR,
    ARCHIVE_CAB,
};

/* One file can be several things: a program, or a script, with a zip archive at its end. */
struct kind {
    bool binary;  /* git's rule: a NUL in the first 8000 bytes */
    bool shebang; /* it starts with "#!" */
    enum native_format native;
    enum archive_format archive;
};

/* `head` is the start, or all, of a file of `size` bytes. */
struct kind kind_of(struct str head, uint64_t size);

/* Whether the bytes start with the signature of that format. */
bool starts_as(struct str head, enum archive_format format);

/* "zip", "tar", "gzip" and so on. */
const char *archive_format_name(enum archive_format format);

/* The offset of the end record that Python's zipfile takes, or STR_NOT_FOUND. */
size_t zip_find_end(struct str bytes);

static inline bool bytes_are_binary(struct str bytes)
{
    return str_find_byte(str_head(bytes, BINARY_TEST_BYTES), '\0') != STR_NOT_FOUND;
}

enum language {
    LANGUAGE_NONE,
    LANGUAGE_PYTHON,    /* .py, .pyw */
    LANGUAGE_STUB,      /* .pyi */
    LANGUAGE_PTH,       /* .pth */
    LANGUAGE_START,     /* .start */
    LANGUAGE_SCRIPT,    /* the source of a shell or another interpreter */
    LANGUAGE_BYTECODE,  /* .pyc, .pyo */
    LANGUAGE_EXTENSION, /* .so, .pyd */
    LANGUAGE_MESSAGES,  /* gettext's .po and .mo */
};

/* By the suffix of a path or name, in either case and as Windows would store it. */
enum language language_of(struct str name);

/* Whether Python's tokenizer is meant to read it. */
static inline bool language_is_python(enum language language)
{
    return language == LANGUAGE_PYTHON || language == LANGUAGE_STUB;
}

/* Whether an interpreter reads it as text, even if a NUL makes it binary to git. */
static inline bool language_is_source(enum language language)
{
    return language_is_python(language) || language == LANGUAGE_PTH || language == LANGUAGE_START ||
           language == LANGUAGE_SCRIPT;
}

/* Whether its suffix says that a file is something other than native code. */
bool name_denies_native_code(struct str name);

/* `name` without the final dots and spaces that Windows drops. */
struct str name_as_stored(struct str name);

#endif
