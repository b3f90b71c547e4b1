/* Describing the changed lines outside reformatted regions as edits that can be counted. */
#ifndef WHL_COMPARE_FOLD_EDITS_H
#define WHL_COMPARE_FOLD_EDITS_H

#include "compare/fold/member_diff.h"

/* Pairs those lines and adds their candidates. The keys go to `arena`. */
void find_edits(struct member_diff *diff, const struct source sources[2], struct arena *arena);

#endif
