/* The checks of whole sets, for `check` and `review`. Both take note for the run's exit code. */
#ifndef WHL_RUN_SETS_SETS_H
#define WHL_RUN_SETS_SETS_H

#include "git/repo/range.h"
#include "run/reports.h"
#include "run/sets/survey.h"
#include "run/shelf.h"

/* Set the first two in a zeroed one. */
struct sets {
    struct run *run;
    struct named_locks named;

    struct tree_survey surveys[SIDE_COUNT];
    struct shelf shelf;
    struct wheelhouses houses; /* the result */
};

/* Judges every set of `snapshot`. False, after a message, if that cannot be listed. */
bool sets_check(struct sets *sets, struct snapshot snapshot);

/* Before a review's changeset_run, which is to be given the shelf. */
void sets_start_review(struct sets *sets, const struct revision_range *range,
                       const struct wheel_changes *changes);

/*
 * After it: gives `reports` the findings that the change brings, which live as long as `sets`, and
 * notes on its new wheels. If the review is narrowed, only the sets of its wheels are judged.
 */
void sets_finish_review(struct sets *sets, struct reports *reports, bool is_narrowed);

void sets_release(struct sets *sets);

#endif
