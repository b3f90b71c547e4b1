/*
 * Whether a comparison is worth starting. xdiff cannot be interrupted, and two kinds of input keep
 * it busy for minutes: many lines in one bucket of its hash table, and many lines that occur on
 * both sides in another order. Both are measured here first, in steps and not in seconds.
 */
#ifndef WHL_DIFF_EFFORT_H
#define WHL_DIFF_EFFORT_H

#include "diff/lines.h"

/* NULL if the texts, of `lines` lines together, fit `limits.diff_steps`; else why not. */
const char *effort_check(struct str old, struct str new, size_t lines,
                         const struct lines_options *options);

#endif
