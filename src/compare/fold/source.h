/* One side of a member as a whole: its lines and, for Python, its statements and its prose. */
#ifndef WHL_COMPARE_FOLD_SOURCE_H
#define WHL_COMPARE_FOLD_SOURCE_H

#include "base/buf.h"
#include "python/file.h"

/* What a byte is a part of. */
enum syntax {
    SYNTAX_CODE,
    SYNTAX_PROSE,  /* a comment, or a string that is a statement by itself */
    SYNTAX_STRING, /* any other string */
    SYNTAX_UNKNOWN /* not Python */
};

enum {
    DEPTH_NONE = 255
};

/* A logical line, or a comment on a line of its own. */
struct statement {
    uint32_t first, end; /* line numbers; `end` is that of the line after it */
    uint32_t form_at, form_len;
    uint8_t depth; /* how many blocks hold it; DEPTH_NONE for a comment */
};

struct source {
    struct str text;
    VEC(uint32_t) starts; /* the offset of each line, and then the length of the text */

    /* The rest is set only if it is Python. An empty statement stands at either end. */
    bool is_python;
    VEC(struct statement) statements;
    struct buf forms;
    uint8_t *syntaxes; /* one for each byte */
};

/* `text` must be shorter than PYTHON_MAX_BYTES, and outlive the source. */
void source_init(struct source *source, struct str text);

/*
 * Sets `is_python` and what follows it, if `file`, which has the same text, can be read as Python.
 * It stops before the first top-level statement that starts in the last `tail` lines. Returns how
 * many lines are left out.
 */
uint32_t source_read_python(struct source *source, const struct python_file *file, uint32_t tail);
void source_release(struct source *source);

static inline uint32_t source_line_count(const struct source *source)
{
    return (uint32_t)source->starts.len - 1;
}

/* The lines from `first` up to, and without, `end`, with their line ends. They count from 1. */
static inline struct str source_lines(const struct source *source, uint32_t first, uint32_t end)
{
    const uint32_t *starts = source->starts.items;
    return (struct str){source->text.ptr + starts[first - 1], starts[end - 1] - starts[first - 1]};
}

/* The syntaxes of a line's bytes, or NULL if it is not Python. */
static inline const uint8_t *source_syntaxes(const struct source *source, uint32_t number)
{
    return source->is_python ? source->syntaxes + source->starts.items[number - 1] : NULL;
}

/* Equal for statements that differ only in their layout. */
static inline struct str statement_form(const struct source *source,
                                        const struct statement *statement)
{
    return str_head(str_skip(buf_str(&source->forms), statement->form_at), statement->form_len);
}

#endif
