/* Notes that lead the reader from one wheel in git's output to what that output leaves out. */
#ifndef WHL_RUN_FROM_GIT_ADVICE_H
#define WHL_RUN_FROM_GIT_ADVICE_H

#include "run/from_git/caller_diff.h"

/*
 * For a lone deletion or addition whose path is from the top: looks for its other half in
 * the `whole` diff, on the other side of the index and among the untracked files. If there is none
 * and we cannot see all that git prints, `in_doubt`, it names the commands that can.
 */
void advise_of_other_half(struct wheel_report *report, const struct caller_diff *diff,
                          const struct wheel_change *half, const struct wheel_changes *whole,
                          bool in_doubt);

/* Names the wheels of `paired` other than `own`, and the command that reviews them all. */
void advise_of_other_wheels(struct wheel_report *report, struct caller_diff *diff,
                            const struct wheel_changes *paired, const struct wheel_change *own);

#endif
