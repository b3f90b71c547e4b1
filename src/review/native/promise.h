/* Holding a binary against what the wheel's platform tags promise. */
#ifndef WHL_REVIEW_NATIVE_PROMISE_H
#define WHL_REVIEW_NATIVE_PROMISE_H

#include "parse/platform_tag.h"
#include "review/check.h"

/* The platform tags of the new wheel. Zeroed, there are none, as for an archive that is no wheel.
 */
struct promise {
    struct str tags; /* with dots between them */
    bool is_new;     /* the old wheel has others, so even an unchanged binary may break it */
};

struct promise promise_of(struct review *review);

/* How the binary breaks the promise, as a phrase in `arena`; or empty. */
struct str promise_broken(struct promise promise, const struct member *member,
                          const struct native *native, struct arena *arena);

#endif
