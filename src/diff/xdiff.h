/* libgit2 as a diff engine, and nothing more: it opens no repository and reads no configuration. */
#ifndef WHL_DIFF_XDIFF_H
#define WHL_DIFF_XDIFF_H

#include "base/alloc.h"
#include "diff/options.h"
#include "report/hunk.h"

/* Hunks whose `lines` are not yet set, and all their lines in a row, pointing into the texts. */
struct edit_script {
    VEC(struct hunk) hunks;
    VEC(struct line) lines;
};

/* Appends a line, given with its '\n' if it has one, to the last hunk. */
void edit_script_add_line(struct edit_script *script, char origin, struct str text);

/* Starts libgit2, once, and says whether that worked. A comparison waits for it if need be. */
bool xdiff_start(void);

/* Of a line without its '\n'. Seeded, and equal for those that xdiff takes for the same. */
uint64_t xdiff_line_hash(struct str line, bool ignore_whitespace);

/* NULL if the texts, of `lines` lines together, fit `limits.diff_steps`; else why not. */
const char *effort_check(struct str old, struct str new, size_t lines,
                         const struct lines_options *options);

/*
 * Appends the differences of two texts that are not empty. libgit2 can run out of memory and report
 * no differences, so true is no proof that the script is whole.
 */
bool xdiff_compare(struct str old, struct str new, size_t lines,
                   const struct lines_options *options, struct edit_script *script);

#endif
