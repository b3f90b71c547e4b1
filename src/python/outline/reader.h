/* What the files of the outline reader share. For them alone. */
#ifndef WHL_PYTHON_OUTLINE_READER_H
#define WHL_PYTHON_OUTLINE_READER_H

#include "base/alloc.h"
#include "base/buf.h"
#include "base/map.h"
#include "python/outline.h"

struct outline_reader {
    const struct python_file *file;
    const struct python_token *token; /* the one at hand; never a comment */
    struct python_token failure;      /* the ERROR that is at hand once there is a `problem` */
    const char *problem;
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
    struct buf dotted, spelling;
};

/* Makes the token an ERROR, on which every loop ends. The first problem stands. */
void outline_fail(struct outline_reader *reader, const char *problem);

/* The next token that is no comment. The last one follows itself. */
static inline const struct python_token *token_after(const struct python_token *token)
{
    if (token->kind > PYTHON_ERROR)
        for (token++; token->kind == PYTHON_COMMENT;)
            token++;
    return token;
}

static inline void advance(struct outline_reader *reader)
{
    reader->token = token_after(reader->token);
    if (++reader->tokens == PYTHON_OUTLINE_MAX_TOKENS)
        outline_fail(reader, "too many definitions");
}

FOR_LITERALS bool looking_at(const struct outline_reader *reader, const char *text)
{
    return python_token_is(reader->token, text);
}

FOR_LITERALS bool take(struct outline_reader *reader, const char *text)
{
    if (!looking_at(reader, text))
        return false;
    advance(reader);
    return true;
}

static inline bool at_line_end(const struct outline_reader *reader)
{
    return reader->token->kind == PYTHON_NEWLINE || reader->token->kind <= PYTHON_ERROR;
}

static inline bool at_statement_end(const struct outline_reader *reader)
{
    return at_line_end(reader) || (looking_at(reader, ";") && !reader->token->brackets);
}

static inline uint32_t outline_offset(const struct outline_reader *reader)
{
    return (uint32_t)(reader->token->text.ptr - reader->file->text.ptr);
}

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

/* An outline outlives the source, and keeps this of texts that it only has to recognise. */
static inline uint64_t outline_hash(struct str text)
{
    return hash_seeded(0x243f6a8885a308d3, text);
}

/* Sets `mentions`, `planting_source` and `is_dynamic`. */
void outline_find_mentions(struct python_outline *outline, const struct python_file *file,
                           struct arena *arena);

#endif
