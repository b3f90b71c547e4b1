/*
 * The tokens of Python 3 source, split as CPython splits them. What is inside a name, a number or
 * an escape is not checked.
 *
 *   - A BOM is skipped. LF, CRLF and a lone CR each end a line of Python, but line numbers count
 *     LFs alone, so that they are those of a diff.
 *   - White space, backslash continuations, blank lines and line ends in brackets give no token.
 *   - Each logical line ends in a NEWLINE, and each INDENT has its DEDENT before the END.
 *   - A COMMENT may come anywhere. One on a line of its own gives no NEWLINE, and comes before the
 *     INDENT or DEDENT of the next statement.
 */
#ifndef WHL_PYTHON_TOKEN_H
#define WHL_PYTHON_TOKEN_H

#include "base/alloc.h"
#include "base/str.h"

/* CPython's own bounds. Deeper nesting is an error. */
#define PYTHON_MAX_INDENTS 100
#define PYTHON_MAX_BRACKETS 200
#define PYTHON_MAX_FIELDS 150

enum python_token_kind {
    PYTHON_END,
    PYTHON_ERROR, /* the file's `problem` says what is wrong */
    PYTHON_NAME,  /* keywords too; every byte over 127 counts as a letter */
    PYTHON_NUMBER,
    PYTHON_STRING,   /* with its prefix and quotes; an f-string or a t-string is one token */
    PYTHON_OPERATOR, /* the longest that matches; brackets and "..." too */
    PYTHON_COMMENT,  /* from the '#', without the line end */
    PYTHON_NEWLINE,  /* the line end, or empty at the end of the source */
    PYTHON_INDENT,   /* empty, at the first token of its line */
    PYTHON_DEDENT,   /* the same */
};

/* What the prefix and the quotes of a string say. */
enum {
    PYTHON_STRING_RAW = 1,
    PYTHON_STRING_BYTES = 2,
    PYTHON_STRING_FORMAT = 4,
    PYTHON_STRING_TEMPLATE = 8,
    PYTHON_STRING_FIELDS = PYTHON_STRING_FORMAT | PYTHON_STRING_TEMPLATE,
};

struct python_token {
    struct str text;  /* points into the source, also when it is empty */
    uint32_t line;    /* on which it starts, from 1 */
    uint8_t kind;     /* an enum python_token_kind */
    uint8_t brackets; /* how many are open after it */
    char lead; /* the first byte of a name or of a one-byte operator; LF for a NEWLINE; or 0 */
    uint8_t flags : 4;   /* of a string: PYTHON_STRING_... */
    uint8_t opening : 4; /* of a string: the length of its prefix and its first quotes */
};

/* For a function that is a comparison or two once its text is known, and slow as a call. */
#define FOR_LITERALS static inline __attribute__((always_inline))

/* Whether the token is this operator or name. No token of another kind can have its text. */
FOR_LITERALS bool python_token_is(const struct python_token *token, const char *text)
{
    size_t len = strlen(text);
    bool is_name = ascii_is_alpha(text[0]) || text[0] == '_';
    if (len == 1 && !is_name)
        return token->lead == text[0];
    return token->lead == (is_name ? text[0] : 0) && token->text.len == len &&
           memcmp(token->text.ptr, text, len) == 0;
}

/* The closing quotes of a string: one or three. */
static inline struct str python_string_quotes(const struct python_token *token)
{
    const char *body = token->text.ptr + token->opening;
    size_t len = token->opening >= 3 && body[-2] == body[-1] ? 3 : 1;
    return (struct str){body - len, len};
}

/* What stands between the quotes of a string, with its escapes as they are written. */
static inline struct str python_string_body(const struct python_token *token)
{
    struct str rest = str_skip(token->text, token->opening);
    return str_head(rest, rest.len - python_string_quotes(token).len);
}

/* Not the soft ones, such as "match" and "type", which are also names. */
bool python_is_keyword(struct str name);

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

static inline const struct python_token *
python_first_token(const struct python_file *file, const struct python_statement *statement)
{
    return &file->tokens.items[statement->first];
}

static inline bool python_in_class_body(const struct python_file *file,
                                        const struct python_statement *statement)
{
    return statement->definition != PYTHON_NO_STATEMENT &&
           python_token_is(python_first_token(file, &file->statements.items[statement->definition]),
                           "class");
}

/* Whether a statement that starts with it goes on with the `if`, loop or `try` before it. */
static inline bool python_token_opens_clause(const struct python_token *token)
{
    return python_token_is(token, "else") || python_token_is(token, "elif") ||
           python_token_is(token, "except") || python_token_is(token, "finally");
}

/* The name that the statement defines, if it heads a def or a class. Else empty. */
static inline struct str python_defined_name(const struct python_file *file,
                                             const struct python_statement *statement)
{
    const struct python_token *token = python_first_token(file, statement);
    token += python_token_is(token, "async");
    bool defines = python_token_is(token, "def") || python_token_is(token, "class");
    return defines && token[1].kind == PYTHON_NAME ? token[1].text : STR_NONE;
}

#endif
