/* The tokenizer and what its files share. For python/file.c and them alone. */
#ifndef WHL_PYTHON_TOKENIZER_H
#define WHL_PYTHON_TOKENIZER_H

#include "base/scan.h"
#include "python/token.h"

enum python_class {
    CLASS_INVALID,
    CLASS_LINE_END,
    CLASS_COMMENT,
    CLASS_BACKSLASH,
    CLASS_QUOTE,
    CLASS_OPEN,
    CLASS_CLOSE,
    CLASS_SPACE,
    CLASS_DOT,
    CLASS_SINGLE,   /* an operator that is never longer */
    CLASS_OPERATOR, /* one that may go on */
    CLASS_DIGIT,    /* this and the next make up names */
    CLASS_LETTER,
};

extern const uint8_t python_classes[256];

static inline enum python_class python_class_of(char byte)
{
    return python_classes[(uint8_t)byte];
}

/* For scan_bits: which of the bytes are of CLASS_DIGIT or CLASS_LETTER. */
static inline scan_block python_name_bytes(scan_block bytes)
{
    return scan_range(bytes | 0x20, 'a', 26) | scan_range(bytes, '0', 10) | (bytes == '_') | bytes;
}

static inline const char *python_name_end(const char *at, const char *end)
{
    for (size_t len = SCAN_BYTES; len == SCAN_BYTES; at += len)
        len = scan_first(~python_name_bytes(scan_before(at, end)));
    return at;
}

/* What follows the LF, CRLF or CR at `at`. */
static inline const char *python_after_line_end(const char *at, const char *end)
{
    return at + (at[0] == '\r' && end - at > 1 && at[1] == '\n' ? 2 : 1);
}

/* The next LF or CR, or `end`. */
const char *python_line_end(const char *at, const char *end);

/* The PYTHON_STRING_ flags that `name` gives as the prefix of a string, or -1 if it is none. */
int python_prefix_flags(struct str name);

/* What follows the string whose first quote is at `quote`, or NULL if it does not end properly. */
const char *python_string_end(const char *quote, const char *end, unsigned flags);

/* What follows the number at `at`. That may be a keyword, as in "1if x else 2". */
const char *python_number_end(const char *at, const char *end);

static inline bool python_is_triple_quote(const char *quote, const char *end)
{
    return end - quote >= 3 && quote[1] == quote[0] && quote[2] == quote[0];
}

/* A run over `source`, which is the text of `file` or its end. Released with free(). */
struct python_tokenizer *python_tokenizer_start(struct python_file *file, struct str source);

/* Adds the next statement and its tokens to the file. Or adds the last token, and returns false. */
bool python_tokenizer_step(struct python_tokenizer *tokenizer);

#endif
