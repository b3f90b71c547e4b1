#include "git/stream/line.h"

struct str line_trim_end(struct str line)
{
    str_eat_end(&line, STR("\n"));
    str_eat_end(&line, STR("\033[m"));
    return line;
}

/* Takes the next column if it is one of `characters`. */
static bool take_column(struct str *line, const char *characters)
{
    struct str rest = line_skip_colors(*line);
    if (!rest.len || !rest.ptr[0] || !strchr(characters, rest.ptr[0]))
        return false;
    *line = str_skip(rest, 1);
    return true;
}

#define COMMIT_MARKS "*o<>="
#define GRAPH_STROKES " |\\/-.~"

/*
 * Left of a commit's mark every column has a stroke, but for the gaps with which git 2.56 indents
 * a root: no further than the graph above was wide. A line of a message or a hunk has a gap or a
 * sign there, so it cannot pass for this one.
 */
size_t line_graph_width(struct str line, size_t width_above)
{
    size_t width = 0;
    for (; take_column(&line, width < width_above ? "|~ " : "|~"); width += 2)
        if (!take_column(&line, " "))
            return 0;
    if (!take_column(&line, COMMIT_MARKS) || !take_column(&line, " -"))
        return 0;
    for (width += 2; take_column(&line, GRAPH_STROKES);)
        width++;
    return width - width % 2;
}

bool line_skip_graph(struct str *line, size_t width)
{
    struct str rest = *line;
    for (size_t column = 0; column < width; column++)
        if (!take_column(&rest, GRAPH_STROKES COMMIT_MARKS))
            return false;
    *line = rest;
    return true;
}

struct str line_commit_id(struct str line)
{
    enum {
        SHORTEST = 4,
        LONGEST = 64,
    };
    str_eat(&line, STR("commit "));
    size_t length = 0;
    while (
        length < line.len && length < LONGEST &&
        (ascii_is_digit(line.ptr[length]) || (line.ptr[length] >= 'a' && line.ptr[length] <= 'f')))
        length++;
    bool ends = length == line.len || !ascii_is_alnum(line.ptr[length]);
    return str_head(line, length >= SHORTEST && ends ? length : 0);
}

/* Takes "START[,COUNT] ". */
static bool take_range(struct str *line, uint64_t *count)
{
    struct str range, start, length;
    uint64_t unused;
    if (!str_cut(*line, ' ', &range, line))
        return false;
    *count = 1;
    return (!str_cut(range, ',', &start, &length) || str_to_u64(length, count)) &&
           str_to_u64(start, &unused);
}

bool line_hunk_counts(struct str line, uint64_t *old, uint64_t *new)
{
    return str_eat(&line, STR("@@ -")) && take_range(&line, old) && str_eat(&line, STR("+")) &&
           take_range(&line, new) && str_starts(line, STR("@@")) && (*old || *new);
}
