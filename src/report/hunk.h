/* The lines of a unified diff. */
#ifndef WHL_REPORT_HUNK_H
#define WHL_REPORT_HUNK_H

#include "base/endings.h"

enum side {
    OLD,
    NEW,
    SIDE_COUNT,
};

/* Whether a reader is spared a changed line. The patch and the JSON always have it. */
enum hiding {
    LINE_SHOWN,
    LINE_HIDDEN,
    LINE_HIDDEN_PAIR, /* so is the line that it replaces or that replaces it; pairs never cross */
};

/* What a changed line is to a reviewer. In doubt it is code. */
enum role {
    ROLE_CODE,
    ROLE_PROSE,
    ROLE_TYPES,
    ROLE_LAYOUT,
    ROLE_TESTS,
    ROLE_TRANSLATIONS,
    ROLE_MOVED,
    ROLE_COUNT,
};

struct line {
    const char *ptr; /* the line's bytes without the '\n'; a '\r' before it stays */
    uint32_t len;
    char origin;         /* ' ', '-' or '+' */
    bool no_newline;     /* it ends its file with no '\n' */
    uint8_t hidden : 2;  /* enum hiding */
    uint8_t role : 3;    /* enum role; code unless roles were asked for */
    bool is_spacer : 1;  /* a blank line that counts as code only so that its hunk stays whole */
    bool is_dropped : 1; /* it was left behind by code that moved */

    /* With lines hidden, a block is shown group by group, both sides of each. It may wrap around.
     */
    uint8_t group;
};

static inline struct str line_text(const struct line *line)
{
    return (struct str){line->ptr, line->len};
}

/* Without the '\r' of a CRLF. */
static inline struct str line_content(const struct line *line)
{
    return line->no_newline ? line_text(line) : without_cr(line_text(line));
}

/* Of a changed line. */
static inline enum side line_side(const struct line *line)
{
    return line->origin == '-' ? OLD : NEW;
}

/* The numbers are those of git's "@@" line: with a count of zero, start is the line before. */
struct hunk {
    uint32_t old_start, old_count;
    uint32_t new_start, new_count;
    struct str function; /* the text after "@@ ", or empty */
    struct line *lines;
    size_t line_count;
};

/* From `line` up to the next heading, a source is in this definition: "Client.send", or none. */
struct heading {
    uint32_t line;
    struct str name;
};

struct headings {
    const struct heading *items; /* sorted by line */
    size_t len;
};

struct hunks {
    struct hunk *items;
    size_t len;

    /* Of the changed lines of Python, under --focus. They name the hunks that a reader is left. */
    struct headings headings[SIDE_COUNT];
};

/* Goes through a hunk: for (struct line_walk at = hunk_walk(hunk); at.line; line_walk_next(&at)) */
struct line_walk {
    struct line *line;           /* NULL at the end */
    uint32_t number[SIDE_COUNT]; /* its own, or on a side that lacks it, that of the next line */
    size_t left;
};

static inline struct line_walk hunk_walk(const struct hunk *hunk)
{
    return (struct line_walk){
        hunk->line_count ? hunk->lines : NULL,
        {hunk->old_start + !hunk->old_count, hunk->new_start + !hunk->new_count},
        hunk->line_count,
    };
}

static inline void line_walk_next(struct line_walk *walk)
{
    walk->number[OLD] += walk->line->origin != '+';
    walk->number[NEW] += walk->line->origin != '-';
    walk->line = --walk->left ? walk->line + 1 : NULL;
}

#endif
