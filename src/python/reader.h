/* What the files of the outline reader share. For them alone. */
#ifndef WHL_PYTHON_READER_H
#define WHL_PYTHON_READER_H

#include "base/alloc.h"
#include "base/buf.h"
#include "base/map.h"
#include "python/outline.h"
#include "python/token.h"

struct outline_reader {
    struct python_tokenizer tokenizer;
    struct python_token token; /* the one at hand; never a comment; an ERROR once reading failed */
    const char *source;
    const char *previous_end; /* of the token before it */
    size_t tokens;
    struct arena *arena;
    unsigned flags; /* what the enclosing blocks give to each binding */
    bool in_class;
    bool in_match; /* directly in its block, where "case" is a keyword */
    enum python_all all_state;

    VEC(struct python_binding) bindings; /* of the open scopes, the innermost last */
    VEC(struct python_parameter) parameters;
    VEC(struct str) bases;
    VEC(struct str) all;
    struct map withdrawn; /* a name removed from __all__, and how long `all` was by then */
    struct buf dotted;
};

static inline void advance(struct outline_reader *reader)
{
    reader->previous_end = reader->token.text.ptr + reader->token.text.len;
    if (++reader->tokens == PYTHON_OUTLINE_MAX_TOKENS && !reader->tokenizer.problem)
        reader->tokenizer.problem = "too many definitions";
    do
        python_token_next(&reader->tokenizer, &reader->token);
    while (reader->token.kind == PYTHON_COMMENT);
}

/* Whether the token is this operator or keyword. No token of another kind can have its text. */
static inline bool looking_at(const struct outline_reader *reader, const char *text)
{
    size_t len = strlen(text);
    return reader->token.text.len == len && memcmp(reader->token.text.ptr, text, len) == 0;
}

static inline bool take(struct outline_reader *reader, const char *text)
{
    if (!looking_at(reader, text))
        return false;
    advance(reader);
    return true;
}

static inline bool at_line_end(const struct outline_reader *reader)
{
    return reader->token.kind == PYTHON_NEWLINE || reader->token.kind <= PYTHON_ERROR;
}

static inline bool at_statement_end(const struct outline_reader *reader)
{
    return at_line_end(reader) || (looking_at(reader, ";") && !reader->tokenizer.brackets);
}

static inline uint32_t outline_offset(const struct outline_reader *reader)
{
    return (uint32_t)(reader->token.text.ptr - reader->source);
}

/* Makes the token an ERROR, on which every loop ends. The first problem stands. */
void outline_fail(struct outline_reader *reader, const char *problem);
void outline_expect(struct outline_reader *reader, const char *text);

/* Takes a name, or fails. It points into the source. */
struct str outline_name(struct outline_reader *reader);

/* Takes "a.b.c", or nothing. The result is valid until the next call. */
struct str outline_dotted_name(struct outline_reader *reader);

/* From an opening bracket to after its partner. */
void outline_skip_brackets(struct outline_reader *reader);

/* A binding at the token, with the flags of its block and no name yet. */
struct python_binding outline_binding(const struct outline_reader *reader,
                                      enum python_binding_kind kind);

/*
 * Reads what an assignment, a loop or `del` binds; false if it turns out to be no such list. The
 * caller must drop the new bindings, or keep those from `first` on with the second function.
 */
bool outline_targets(struct outline_reader *reader, enum python_binding_kind kind);
void outline_keep_targets(struct outline_reader *reader, size_t first, struct str origin);

/* Reads statements that have no block, up to and with the NEWLINE. */
void outline_simple_statements(struct outline_reader *reader);

#endif
