/* Notes that lead the reader from one wheel in git's output to what that output leaves out. */
#ifndef WHL_RUN_FROM_GIT_ADVICE_H
#define WHL_RUN_FROM_GIT_ADVICE_H

#include "run/from_git/caller_diff.h"

/*
 * Appends to `notes` what there is to say of the `shown` pairs of one diff. The other half of a
 * lone deletion or addition is looked for among the pairs of the `whole` diff, on the other side of
 * the index and among the untracked files. If there is none and we cannot see all that git prints,
 * `in_doubt`, a note names the commands that can. Options of git's that we do not follow are named
 * under the first pair.
 */
void advice_gather(struct buf *notes, const struct caller_diff *diff,
                   const struct wheel_changes *shown, const struct wheel_changes *whole,
                   bool in_doubt);

/* The upgrade among `paired` that has `path` on either side, or NULL. */
const struct wheel_change *pair_of_half(const struct wheel_changes *paired, struct str path);

/* Gives a report the notes on the change that goes by `path`. */
void advice_give(struct str notes, struct str path, struct wheel_report *report);

#endif
