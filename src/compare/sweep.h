/* The one pass over all pairs, across threads. For compare/ alone. */
#ifndef WHL_COMPARE_SWEEP_H
#define WHL_COMPARE_SWEEP_H

#include "compare/marks.h"
#include "compare/nested.h"
#include "review/table.h"

/*
 * Reads and compares each pair of the review, lets the checks and the marking (which may be NULL)
 * see it, and lets go of its contents. The pairs that a check has postponed come in later waves, as
 * it asks for them. Then fills in the members of the review's report.
 */
void sweep_pairs(struct review *review, struct checks *checks, struct marking *marking,
                 const struct compare_options *options, const struct nesting *nesting);

#endif
