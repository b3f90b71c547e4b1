/*
 * A Python source after the one run of the tokenizer: its tokens, and the statements that they
 * make. Whatever else is known of a source comes from a reader of these two arrays, such as
 * python/outline.h or python/form.h. Time and memory are linear in the source.
 */
#ifndef WHL_PYTHON_FILE_H
#define WHL_PYTHON_FILE_H

#include "base/alloc.h"
#include "python/token.h"

/* A source with more is refused, to bound the memory. */
#define PYTHON_MAX_TOKENS (8 << 20)
#define PYTHON_MAX_BYTES (UINT32_MAX / 8) /* columns and offsets then fit */

#define PYTHON_NO_STATEMENT UINT32_MAX

/* A logical line, with all that follows a ";" or a header's ":", or a comment on its own line. */
struct python_statement {
    uint32_t first, end; /* its tokens; `end` is the one after its NEWLINE, or after the comment */
    uint32_t block;      /* the statement that heads its block, or PYTHON_NO_STATEMENT */
    uint32_t definition; /* the same for the innermost def or class around it */
    uint8_t depth;       /* how many blocks hold it; for a comment, the statement before it */
};

struct python_file {
    struct str text;
    VEC(struct python_token) tokens;         /* the last one, and no other, is an END or an ERROR */
    VEC(struct python_statement) statements; /* those that end before it */
    const char *problem;                     /* a static text after an ERROR, else NULL */
    struct python_tokenizer *tokenizer;      /* NULL once all is read */
};

/* Reads nothing yet. `text` must outlive the file. */
struct python_file *python_file_open(struct str text);
void python_file_free(struct python_file *file);

/*
 * Reads what is still unread, and returns `file`. The first token is an ERROR if the source holds a
 * NUL, or declares an encoding in which an ASCII byte may mean something else, such as UTF-7.
 */
const struct python_file *python_file_read(struct python_file *file);

/* What follows the comments and the docstring at the top. Reads no further than it must. */
struct str python_file_below_heading(struct python_file *file);

/* The encoding that the first two lines declare (PEP 263). Empty for none, and for UTF-8. */
struct str python_declared_encoding(struct str text);

static inline const struct python_token *
python_first_token(const struct python_file *file, const struct python_statement *statement)
{
    return &file->tokens.items[statement->first];
}

/* Whether it is a comment, or a plain string that is a statement by itself, as a docstring is. */
bool python_statement_is_prose(const struct python_file *file,
                               const struct python_statement *statement);

#endif
