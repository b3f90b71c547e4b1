/* Finding the repeated edits of a wheel, and taking them out of what a reader is shown. */
#ifndef WHL_COMPARE_FOLD_FOLD_H
#define WHL_COMPARE_FOLD_FOLD_H

#include "compare/fold/member_diff.h"
#include "compare/marks/pins.h"

/*
 * Finds what could fold in a modified member, whose regions have been found if it is Python. With
 * `code_only`, other lines neither fold nor count as repeats. `arena` lives until fold_finish.
 */
void fold_inspect(struct member_diff *diff, const struct pair *pair, const struct source sources[2],
                  bool code_only, struct arena *arena);

/*
 * Hides the folded lines, sets the report's `folds` and each change's `folded`, and releases the
 * diffs. There is one for each pair, zeroed if it was not inspected.
 */
void fold_finish(struct member_diff *diffs, const struct pair *pairs, size_t count,
                 const struct pins *pins, struct wheel_report *report);

#endif
