/* Finding the repeated edits of a wheel, and taking them out of what a reader is shown. */
#ifndef WHL_COMPARE_FOLD_H
#define WHL_COMPARE_FOLD_H

#include "diff/lines.h"
#include "diff/pair.h"

struct folding;

struct fold_options {
    bool apply; /* --fold. Without it, only `foldable` of the report is set, from a sample. */
    struct lines_options lines;
};

struct folding *fold_start(size_t pair_count, const struct fold_options *options);

/*
 * Called once for each pair that has a `change`, on any thread, when its hunks are made and the
 * checks have inspected it, while its contents are still held. `arena` lives until fold_finish.
 */
void fold_survey(struct folding *folding, const struct pair *pair, struct arena *arena);

/*
 * Called when the report is otherwise complete, findings included. Sets the report's `folds` or
 * `foldable` and each change's `folded`, `view` and `rank`; then frees the folding. A deleted
 * member gets an empty view and all its lines count as folded, though no fold lists them.
 */
void fold_finish(struct folding *folding, const struct pair *pairs, struct wheel_report *report);

#endif
