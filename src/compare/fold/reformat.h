/* Finding the parts of a Python member that changed only in their layout. */
#ifndef WHL_COMPARE_FOLD_REFORMAT_H
#define WHL_COMPARE_FOLD_REFORMAT_H

#include "compare/fold/member_diff.h"
#include "compare/fold/source.h"

/* Adds their candidates, and sets `zone` and `moved` of each changed line. Both must be Python. */
void find_reformatting(struct member_diff *diff, const struct source sources[2]);

#endif
