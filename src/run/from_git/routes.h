/* Printing wheels into git's own output. */
#ifndef WHL_RUN_FROM_GIT_ROUTES_H
#define WHL_RUN_FROM_GIT_ROUTES_H

#include "git/caller/call.h"
#include "run/from_git/caller_diff.h"

/* Prints what is due at one of git's calls: a diff, or a line that points to an earlier one. */
void print_driver_call(struct caller_diff *diff, const struct driver_call *call);

/* For the call that names an unmerged path and no more. */
void print_unmerged(struct caller_diff *diff, struct str path);

/* Copies git's output from standard input, with comparisons in the place of the wheels' sections.
 */
void print_paged_stream(struct caller_diff *diff);

#endif
