/*
 * A pull tokenizer for Python 3 source, which splits text as CPython does. It allocates nothing and
 * takes time linear in the source. It does not check what is inside a name, a number or an escape.
 *
 *   - A BOM is skipped. LF, CRLF and a lone CR each end a line of Python, but line numbers count
 *     LFs alone, so that they are those of a diff.
 *   - White space, backslash continuations, blank lines and line ends in brackets give no token.
 *   - Each logical line ends in a NEWLINE, and each INDENT has its DEDENT before the END.
 *   - A COMMENT may come anywhere. One on a line of its own gives no NEWLINE, and comes before the
 *     INDENT or DEDENT of the next statement.
 *   - After an END or an ERROR, every call gives the same again.
 */
#ifndef WHL_PYTHON_TOKEN_H
#define WHL_PYTHON_TOKEN_H

#include "base/str.h"

/* CPython's own bounds. Deeper nesting is an error. */
#define PYTHON_MAX_INDENTS 100
#define PYTHON_MAX_BRACKETS 200
#define PYTHON_MAX_FIELDS 150

enum python_token_kind {
    PYTHON_END,
    PYTHON_ERROR, /* the tokenizer's `problem` says what is wrong */
    PYTHON_NAME,  /* keywords too; every byte over 127 counts as a letter */
    PYTHON_NUMBER,
    PYTHON_STRING,   /* with its prefix and quotes; an f-string or a t-string is one token */
    PYTHON_OPERATOR, /* the longest that matches; brackets and "..." too */
    PYTHON_COMMENT,  /* from the '#', without the line end */
    PYTHON_NEWLINE,  /* the line end, or empty at the end of the source */
    PYTHON_INDENT,   /* empty, at the first token of its line */
    PYTHON_DEDENT,   /* the same */
};

/* What the prefix of a string says. */
enum {
    PYTHON_STRING_RAW = 1,
    PYTHON_STRING_BYTES = 2,
    PYTHON_STRING_FORMAT = 4,
    PYTHON_STRING_TEMPLATE = 8,
};

struct python_token {
    struct str text; /* points into the source, also when it is empty */
    enum python_token_kind kind;
    uint32_t line, last_line; /* from 1; they differ only for a string */
    uint8_t flags;            /* of a string: PYTHON_STRING_... */
    uint8_t prefix_len;       /* of a string: 0 to 2 */
    uint8_t quote_len;        /* of a string: 1 or 3 */
};

/* A copy is a bookmark: it goes on from the same place. Callers may read the first three fields. */
struct python_tokenizer {
    const char *problem; /* a static text after an ERROR, else NULL */
    unsigned brackets;   /* how many are open after the last token */
    unsigned indents;    /* how many blocks are open, with all of the current line's counted */

    const char *start, *at, *end;
    uint32_t line;
    int pending; /* INDENTs to give, or DEDENTs if negative */
    bool in_statement;
    bool at_line_start;
    char closers[PYTHON_MAX_BRACKETS];
    struct python_column {
        uint32_t wide, narrow; /* with tab stops of 8 and of 1; the two must agree on order */
    } columns[PYTHON_MAX_INDENTS];
};

/*
 * `source` must outlive the tokens. The first token is an ERROR if it holds a NUL, or declares an
 * encoding in which an ASCII byte may mean something else, such as UTF-7 or Shift JIS.
 */
void python_tokenizer_init(struct python_tokenizer *tokenizer, struct str source);

/* Fills in the next token. False if that is an END or an ERROR. */
bool python_token_next(struct python_tokenizer *tokenizer, struct python_token *token);

/*
 * Passes tokens several times quicker than reading them, and finds the same errors. The next token
 * is then the NEWLINE or the ";" outside brackets that ends the statement, or an ERROR. For use
 * after a token of the statement, but not after its NEWLINE.
 */
void python_token_skip_statement(struct python_tokenizer *tokenizer);

/* The same after an INDENT: the next token is then the DEDENT that matches it, or an ERROR. */
void python_token_skip_block(struct python_tokenizer *tokenizer);

/* What stands between the quotes of a string, with its escapes as they are written. */
static inline struct str python_string_body(const struct python_token *token)
{
    struct str rest = str_skip(token->text, token->prefix_len + token->quote_len);
    return str_head(rest, rest.len - token->quote_len);
}

#endif
