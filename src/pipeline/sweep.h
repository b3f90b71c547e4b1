/* The one pass over all pairs, across threads. For pipeline/ alone. */
#ifndef WHL_PIPELINE_SWEEP_H
#define WHL_PIPELINE_SWEEP_H

#include "diff/fold.h"
#include "pipeline/compare.h"
#include "review/checks.h"

/*
 * Reads and compares each pair of the review, lets the checks and the folder (which may be NULL)
 * see it, and lets go of its contents. Then fills in the members of the review's report.
 */
void sweep_pairs(struct review *review, struct checks *checks, struct folder *folder,
                 const struct compare_options *options);

#endif
