/*
 * Which diff a call of the driver or of textconv belongs to, and what the earlier calls have done.
 *
 * The replayed list is kept in a scratch file with a cursor, so that all calls see the same list,
 * and a blob that recurs in a log is matched with the right commit. The routes match their calls
 * with the list, and tick them off in the marks.
 */
#ifndef WHL_GIT_CALLER_PLAN_H
#define WHL_GIT_CALLER_PLAN_H

#include "git/caller/replay.h"
#include "git/caller/scratch.h"

/* Mark i is about listed change i, and about pair i. A change makes at most two pairs. */
enum {
    MARK_OLD_DONE = 1, /* git has called for that side, or never will */
    MARK_NEW_DONE = 2,
    MARK_NEW_PROMISED = 4, /* a stub has said that the diff stands under the new side */
    MARK_PAIR_PRINTED = 8,
};

/* The head of the file. The diffs with wheels follow it, and then the current one's memo. */
struct plan_state {
    uint64_t last_call; /* git's counter */
    uint64_t cursor;    /* where the current diff starts */
    uint64_t end;
    uint64_t memo_size;
    uint64_t diffs_read;
    struct commit_id last_commit;
    bool complete; /* the replay has been read to its end */
    bool lost;     /* a call was not on the list; the cursor moves no more */
};

struct plan {
    /* Set by the caller. */
    const struct git_caller *caller;
    struct str cut; /* what --relative takes from the paths, which the plan has from the top */
    bool exact;     /* as for replay_start */

    /* The diff at the cursor. It is empty before the first. */
    struct replayed_diff diff;
    struct buf marks;
    struct buf memo; /* what its earlier calls have worked out for the later; append only */

    uint64_t diff_end;
    struct scratch file;
    struct plan_state state;
};

/* `number` is git's count of the driver's calls, or 0. On failure there is nothing to close. */
bool plan_open(struct plan *plan, uint64_t number);

/* Moves to the next diff that has wheels. If there is none, the plan is lost. */
bool plan_advance(struct plan *plan);

/* The first listed change that awaits a call, and for which side; SIZE_MAX if none does. */
size_t plan_first_due(const struct plan *plan, int *side);

/* Writes down the marks and the memo. False if the next call will not see the marks. */
bool plan_save(struct plan *plan);

/* Saves it for the next call, or removes the file if none is to come. */
void plan_close(struct plan *plan);

#endif
