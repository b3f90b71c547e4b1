/*
 * The one way from the wheels that git prints to their reports, for the driver, textconv and the
 * pager. A diff is paired once; its pairs are then compared together, or one at each of git's
 * calls.
 */
#ifndef WHL_RUN_FROM_GIT_PAIRS_H
#define WHL_RUN_FROM_GIT_PAIRS_H

#include "run/from_git/caller_diff.h"

/* Zeroed, it is empty. Paths are from the top. */
struct diff_pairs {
    struct wheel_changes shown;
    struct wheel_changes whole; /* the pairs with no pathspec or filter; empty if it is `shown` */
    struct buf notes;           /* see advice.h */
};

/* What is known of one diff. The pairs may borrow from the lists. */
struct diff_listing {
    const struct wheel_changes *listed;
    const struct wheel_changes *whole; /* NULL if that is `listed` */
    bool is_paired;                    /* the listed changes are not to be paired anew */
    bool in_doubt;                     /* git may be printing other wheels in this diff */
    bool completes_halves; /* a half whose partner is not listed is shown with that partner */
};

void diff_pairs_make(struct diff_pairs *pairs, struct caller_diff *diff,
                     struct diff_listing listing);

/* Compares those of the pairs that `set` lists; it may also give sides and a memo. */
void diff_pairs_compare(const struct diff_pairs *pairs, struct caller_diff *diff,
                        struct changeset set, struct reports *reports);

/* The same for one pair, whose text goes to `out`. */
void diff_pairs_print(const struct diff_pairs *pairs, struct caller_diff *diff,
                      const struct wheel_change *pair, struct changeset set, struct out *out);

void diff_pairs_release(struct diff_pairs *pairs);

#endif
