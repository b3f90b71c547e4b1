/* A plan with the pairs of its current diff, which only the first call works out. */
#ifndef WHL_RUN_FROM_GIT_PLANNED_H
#define WHL_RUN_FROM_GIT_PLANNED_H

#include "git/caller/plan.h"
#include "run/from_git/pairs.h"

struct planned {
    struct plan plan;
    struct diff_pairs pairs;
    struct buf memo;    /* the changeset's */
    size_t pairs_bytes; /* where that starts in the plan's */
};

/*
 * For the driver's `number`th call, or for textconv if that is 0. False if the command cannot be
 * replayed; then there is nothing to close.
 */
bool planned_open(struct planned *planned, const struct caller_diff *diff, uint64_t number);

/* Fills in the pairs, once the call has been found in the plan. */
void planned_pair(struct planned *planned, struct caller_diff *diff);

/* The pair that accounts for a side of `change`, from index `from` on; or SIZE_MAX. */
size_t planned_find(const struct planned *planned, const struct wheel_change *change, size_t from);

void planned_close(struct planned *planned);

#endif
