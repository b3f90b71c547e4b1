/* Notes that lead the reader from one wheel in git's output to what that output leaves out. */
#ifndef WHL_CLI_ADVICE_H
#define WHL_CLI_ADVICE_H

#include "cli/occasion.h"

/* Names the command that shows `pair`, of which the report is one half, as one diff. */
void advise_of_pair(struct wheel_report *report, const struct occasion *occasion,
                    const struct wheel_change *pair);

/*
 * For a lone deletion or addition: looks for its other half outside the pathspec, on the other side
 * of the index and among the untracked files. True if there is one.
 */
bool advise_of_other_half(struct wheel_report *report, const struct occasion *occasion,
                          const struct wheel_change *change);

/* For a lone deletion or addition whose diff we cannot see: names the commands that can. */
void advise_of_doubt(struct wheel_report *report, const struct wheel_change *change);

/* Names the wheels of `paired` other than `own`, and the command that reviews them all. */
void advise_of_other_wheels(struct wheel_report *report, const struct occasion *occasion,
                            const struct wheel_changes *paired, const struct wheel_change *own);

#endif
