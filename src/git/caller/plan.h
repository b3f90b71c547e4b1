/*
 * Which diff a call of the driver belongs to, and what the earlier calls have printed of it.
 *
 * The replayed list is kept in a scratch file with a cursor, so that all calls see the same list,
 * and a blob that recurs in a log is matched with the right commit. Of a pair, the first call
 * prints the diff and records that it has; only that record entitles the second to print a stub. So
 * whatever goes wrong, a change may be printed twice but is never left out.
 */
#ifndef WHL_GIT_CALLER_PLAN_H
#define WHL_GIT_CALLER_PLAN_H

#include "git/caller/replay.h"
#include "git/caller/scratch.h"

/* The head of the file. The diffs with wheels follow it. */
struct plan_state {
    uint64_t last_call; /* git's counter */
    uint64_t cursor;    /* where the current diff starts */
    uint64_t end;
    uint64_t memo_size; /* of the current diff's memo, which follows `end` */
    uint64_t diffs_read;
    struct commit_id last_commit;
    bool complete; /* the replay has been read to its end */
    bool lost;     /* a call was not on the list */
};

/* One diff in the file. */
struct plan_diff {
    struct commit_id commit;
    struct wheel_changes listed;
    struct buf marks;
    uint64_t end;
};

struct plan {
    struct plan_diff diff;
    struct wheel_changes paired;
    bool is_first_call; /* of this diff */
    struct buf memo;    /* what its earlier calls have worked out for the later; append only */

    struct scratch file;
    struct plan_state state;
};

/*
 * Finds the diff that has `call`, git's `number`th, among its changes. On failure there is nothing
 * to close.
 */
bool plan_open(struct plan *plan, const struct git_caller *caller, const struct wheel_change *call,
               uint64_t number);

/* By the index in `paired`. */
bool plan_was_printed(const struct plan *plan, size_t pair);
void plan_set_printed(struct plan *plan, size_t pair);

/* Saves it for the next call, or removes the file if none is to come. */
void plan_close(struct plan *plan);

#endif
