/* The caches of the wheels that a history has compared lately. Zeroed, there are none. */
#ifndef WHL_RUN_CACHES_H
#define WHL_RUN_CACHES_H

#include "run/load.h"

struct caches {
    VEC(struct kept_cache *) list; /* the oldest first */
};

/* Valid until the next caches_trim. NULL if the wheel's bytes have no id. */
struct wheel_cache *caches_get(struct caches *caches, const struct loaded_wheel *wheel);

/* Between comparisons: lets go of those that are unlikely to be needed, to keep memory flat. */
void caches_trim(struct caches *caches);

void caches_release(struct caches *caches);

#endif
