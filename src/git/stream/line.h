/* Reading one line of git's output, through its colours and its graph. */
#ifndef WHL_GIT_STREAM_LINE_H
#define WHL_GIT_STREAM_LINE_H

#include "base/str.h"

/* Without the colour codes at its start. */
static inline struct str line_skip_colors(struct str line)
{
    while (line.len > 2 && line.ptr[0] == '\033' && line.ptr[1] == '[') {
        size_t at = 2;
        while (at < line.len && (ascii_is_digit(line.ptr[at]) || line.ptr[at] == ';'))
            at++;
        if (at == line.len || line.ptr[at] != 'm')
            break;
        line = str_skip(line, at + 1);
    }
    return line;
}

/* Without the newline and the colour code at its end. */
struct str line_trim_end(struct str line);

/* If --graph draws a commit on this line, the width of the graph for all its lines; else zero. */
size_t line_graph_width(struct str line, size_t width_above);

/* Takes `width` columns of graph. False if the line has anything else there. */
bool line_skip_graph(struct str *line, size_t width);

/* The id of "commit ID ..." or "ID ..."; or empty. */
struct str line_commit_id(struct str line);

/* Reads the two line counts of "@@ -1,2 +3,4 @@". */
bool line_hunk_counts(struct str line, uint64_t *old, uint64_t *new);

#endif
