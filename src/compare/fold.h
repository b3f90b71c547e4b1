/* Finding the repeated edits of a wheel, and taking them out of what a reader is shown. */
#ifndef WHL_COMPARE_FOLD_H
#define WHL_COMPARE_FOLD_H

#include "diff/pair.h"

struct folding;

struct folding *fold_start(size_t pair_count);

/*
 * Called once for each pair that has a `change`, on any thread, when its hunks are made and the
 * checks have inspected it, while its contents are still held. `arena` lives until fold_finish.
 */
void fold_inspect(struct folding *folding, struct pair *pair, struct arena *arena);

/*
 * Called when the report is otherwise complete, findings included. Marks the folded lines as
 * hidden, sets the report's `folds` and each change's `folded` and `rank`, and frees `folding`. All
 * lines of a deleted member count as folded, though no fold lists them.
 */
void fold_finish(struct folding *folding, const struct pair *pairs, struct wheel_report *report);

#endif
