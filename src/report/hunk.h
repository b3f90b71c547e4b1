/* The lines of a unified diff. */
#ifndef WHL_REPORT_HUNK_H
#define WHL_REPORT_HUNK_H

#include "base/str.h"

enum side {
    OLD,
    NEW,
    SIDE_COUNT,
};

struct line {
    const char *ptr; /* the line's bytes without the '\n'; a '\r' before it stays */
    uint32_t len;
    char origin;     /* ' ', '-' or '+' */
    bool no_newline; /* it ends its file with no '\n' */

    /* A changed line that --fold took out, kept in a view only as context for its neighbours. */
    bool folded;
};

static inline struct str line_text(const struct line *line)
{
    return (struct str){line->ptr, line->len};
}

/* The numbers are those of git's "@@" line: with a count of zero, start is the line before. */
struct hunk {
    uint32_t old_start, old_count;
    uint32_t new_start, new_count;
    struct str function; /* the text after "@@ ", or empty */
    struct line *lines;
    size_t line_count;
};

struct hunks {
    struct hunk *items;
    size_t len;
};

#endif
