/* Which targets a set of wheels is meant for. */
#ifndef WHL_REVIEW_SET_TARGETS_H
#define WHL_REVIEW_SET_TARGETS_H

#include "review/set/target.h"

enum {
    MOST_TARGETS = 1000 /* naming stops soon after so many */
};

struct targets {
    struct target *items;
    size_t len, cap;
};

/*
 * Appends the targets that the wheels name, sorted. A wheel that serves several (abi3, universal2)
 * names none if it fits one that stricter wheels name. Pure wheels alone name the target "any".
 */
void targets_of(struct targets *targets, const struct reach *wheels, size_t count,
                struct arena *arena);

/* Appends those of `before` that are gone, unless another Python has taken their place. */
void targets_add_lost(struct targets *targets, const struct targets *before);

#endif
