/* The two sides of a text member, line by line and, for Python, statement by statement. */
#ifndef WHL_COMPARE_MARKS_SOURCE_H
#define WHL_COMPARE_MARKS_SOURCE_H

#include "diff/align.h"
#include "diff/pair.h"
#include "python/form.h"

enum {
    DEPTH_NONE = 255
};

struct source_line {
    uint32_t start;   /* its offset */
    uint32_t twin;    /* its number on the other side, or 0 if it changed */
    uint32_t changed; /* how many changed lines come before it */
    uint32_t kept;    /* and how many unchanged ones with code on either side */
    uint32_t zone;    /* how many edges of regions; odd inside one */
    uint8_t role;     /* enum role, by its own side alone */
    uint8_t depth;    /* of the statement that starts here, else DEPTH_NONE */
    bool continues;   /* it is a further line of a statement, or starts a further clause */
    bool stays;       /* it may be half of a move, or may give unchanged lines another meaning */
};

/* A logical line, or a comment on a line of its own. */
struct statement {
    const struct python_statement *read; /* NULL for the empty one at either end */
    struct range lines;
    uint32_t partner; /* the statement of the other side that says the same, or NO_PARTNER */
    uint32_t form_at, form_len;
    uint8_t depth;  /* how many blocks hold it; DEPTH_NONE for a comment */
    bool has_dummy; /* it takes in its block, which is only `...` */
    bool is_calm;   /* it is far from any change, so that it has its partner and needs no form */
};

struct source {
    struct str text;
    uint32_t line_count;
    struct source_line *lines; /* by number, up to that after the last */
    VEC(struct line *) changed;

    /* The rest is set only if both sides can be read as Python. */
    const struct python_file *file;
    VEC(struct statement) statements;
    struct buf forms;
};

/* Reads the lines of a pair with hunks of its own text, shorter than PYTHON_MAX_BYTES. */
void sources_init(struct source sources[2], const struct pair *pair);

/*
 * Adds the statements, if both sides are Python: all for PYTHON_FORM_WHOLE, else those that are
 * code. An absent side is an empty module. False if the two sides are read in different ways, so
 * that any change may be the cause and no line need mean what it did.
 */
bool sources_read_python(struct source sources[2], struct pair *pair, enum python_form form);

void sources_release(struct source sources[2]);

/*
 * Whether the lines can come or go and leave those after them in their blocks: no block, `if` or
 * statement that starts among them goes on. In other text than Python, indentation makes blocks.
 */
bool source_is_closed(const struct source *source, struct range numbers);

/* Python and its email parser end a line there and a diff does not. */
bool has_lone_cr(struct str text);

/* A shebang is no comment to the kernel, which also minds its line end and what comes before it. */
static inline bool sources_have_shebang(const struct source sources[2])
{
    return str_starts(sources[OLD].text, STR("#!")) || str_starts(sources[NEW].text, STR("#!"));
}

/* The lines with these numbers, with their line ends. */
static inline struct str source_text(const struct source *source, struct range numbers)
{
    uint32_t start = source->lines[numbers.first].start;
    return (struct str){source->text.ptr + start, source->lines[numbers.end].start - start};
}

static inline struct str source_line_text(const struct source *source, uint32_t number)
{
    return source_text(source, (struct range){number, number + 1});
}

/* The indices in `changed` of the lines with these numbers. */
static inline struct range source_changed(const struct source *source, struct range numbers)
{
    return (struct range){source->lines[numbers.first].changed, source->lines[numbers.end].changed};
}

/* The numbers of a statement's lines. */
static inline struct range source_span(const struct source *source,
                                       const struct python_statement *read)
{
    const struct python_token *tokens = source->file->tokens.items;
    return (struct range){tokens[read->first].line,
                          (uint32_t)min_size(tokens[read->end - 1].line, source->line_count) + 1};
}

void statement_add_form(struct buf *out, const struct source *source,
                        const struct statement *statement, enum python_form form);

/* Its depth in one byte, and its form. */
static inline struct str statement_form(const struct source *source,
                                        const struct statement *statement)
{
    return str_head(str_skip(buf_str(&source->forms), statement->form_at), statement->form_len);
}

#endif
