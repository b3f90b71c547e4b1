/* The stage that gives changed lines their roles, and hides those that a reader is spared. */
#ifndef WHL_COMPARE_MARKS_H
#define WHL_COMPARE_MARKS_H

#include "compare/options.h"
#include "review/check.h"

struct marking;

/* NULL if the options ask for no roles, no focus and no folding. Else it needs every hunk. */
struct marking *marking_start(const struct review *review, const struct compare_options *options);

/* Called once for each pair that has a `change`, on any thread, when its hunks are made. It takes
 * those of a member that is not selected, which were made only for their roles. */
void marking_inspect(struct marking *marking, struct pair *pair, struct inspection *inspection);

/*
 * Called when the report is otherwise complete, findings included. Marks the lines, sets the
 * report's `folds` and `moves` and each change's `roles`, `folded` and `rank`, and frees `marking`.
 * The code of a deleted member counts as folded, though no fold lists it.
 */
void marking_finish(struct marking *marking);

#endif
