/* Counting the edits of a whole wheel, to decide which lines fold. */
#ifndef WHL_COMPARE_FOLD_TALLY_H
#define WHL_COMPARE_FOLD_TALLY_H

#include "compare/fold/member_diff.h"

/* Marks the lines that fold, and lists in the report every edit that one of them holds. */
void tally_edits(struct member_diff *diffs, size_t count, struct wheel_report *report);

#endif
