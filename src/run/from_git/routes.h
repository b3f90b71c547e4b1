/* Printing wheels into git's own output. */
#ifndef WHL_RUN_FROM_GIT_ROUTES_H
#define WHL_RUN_FROM_GIT_ROUTES_H

#include "git/caller/call.h"
#include "run/from_git/caller_diff.h"

/* Prints what is due at one of git's calls: a diff, or a line that points to an earlier one. */
void print_driver_call(struct caller_diff *diff, const struct driver_call *call);

/* For the call that names an unmerged path and no more. */
void print_unmerged(struct caller_diff *diff, struct str path);

/* Prints what is due for `file`: a pair's diff, a stub, a placeholder, its bytes or its dump. */
void print_textconv_call(struct caller_diff *diff, const char *file);

/* The short way to the placeholder, for the calls after the first. False if it does not apply. */
bool print_agreed_placeholder(const char *file);

/* Whether git writes to our pager, and that is sure to replace every wheel's section. */
bool pager_replaces_wheels(const struct caller_diff *diff);

/* Copies git's output from standard input, with comparisons in the place of the wheels' sections.
 */
void print_paged_stream(struct caller_diff *diff);

#endif
