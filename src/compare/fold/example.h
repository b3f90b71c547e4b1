/* Choosing the occurrence that shows a fold best. */
#ifndef WHL_COMPARE_FOLD_EXAMPLE_H
#define WHL_COMPARE_FOLD_EXAMPLE_H

#include "compare/fold/member_diff.h"

/* Zeroed, none is chosen yet. */
struct example {
    const struct member_diff *diff;
    const struct edit *edit;
    unsigned flaws;
};

/* Takes this occurrence if it is clearer than the one chosen so far. */
void example_consider(struct example *example, const struct member_diff *diff,
                      const struct candidate *candidate, const struct edit *edit);

/* A few neighbouring lines of it, with their true numbers. */
struct hunk example_hunk(const struct example *example, struct arena *arena);

#endif
