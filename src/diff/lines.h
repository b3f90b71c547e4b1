/* Comparing two texts line by line, with git's result. */
#ifndef WHL_DIFF_LINES_H
#define WHL_DIFF_LINES_H

#include "base/arena.h"
#include "diff/options.h"
#include "report/hunk.h"

struct lines_result {
    struct hunks hunks;
    size_t added, deleted;
    bool hides_white_space; /* under -w, other lines changed too */
    uint64_t bytes;         /* about what the hunks take, or would take if they were kept */
};

/*
 * Compares the texts, whatever bytes they hold. The hunks are copied into `arena`; with a NULL
 * arena only the counts are made. Safe on any thread. Returns NULL, or a static text that says
 * why the texts were not compared and names the limit.
 */
const char *lines_compare(struct str old, struct str new, const struct lines_options *options,
                          struct arena *arena, struct lines_result *result);

/*
 * The hunks without their hidden lines, and with `context` lines around what is left. A hidden pair
 * serves as one line of context, which is then marked as hidden. The result borrows the lines'
 * bytes.
 */
struct hunks hunks_without_hidden(struct hunks hunks, unsigned context, struct arena *arena);

/* Git names a hunk after the last old line before it for which this is not empty. */
struct str line_as_function(struct str line);

/* A last line counts with or without its '\n'. */
size_t count_lines(struct str text);

#endif
