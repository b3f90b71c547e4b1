/* Comparing two texts line by line, with git's result. The only part that calls libgit2. */
#ifndef WHL_DIFF_LINES_H
#define WHL_DIFF_LINES_H

#include "base/arena.h"
#include "base/limits.h"
#include "report/hunk.h"

struct lines_options {
    unsigned context;       /* -U */
    bool ignore_whitespace; /* -w */
    struct limits limits;
};

struct lines_result {
    struct hunks hunks;
    size_t added, deleted;
    uint64_t steps; /* the estimate of the work that it took */
};

/*
 * Compares the texts, whatever bytes they hold. The hunks are copied into `arena`; with a NULL
 * arena only the counts are made. Safe on any thread. Returns NULL, or a static text that says
 * why the texts were not compared and names the limit.
 */
const char *lines_compare(struct str old, struct str new, const struct lines_options *options,
                          struct arena *arena, struct lines_result *result);

#endif
