/* One line on the terminal that says which wheel is being compared. */
#ifndef WHL_RUN_PROGRESS_H
#define WHL_RUN_PROGRESS_H

#include <time.h>

#include "base/str.h"

/* Zeroed, it shows nothing. */
struct progress {
    bool may_show, shows;
    struct timespec start;
    uint64_t bytes; /* of all the wheels so far */
};

void progress_start(struct progress *progress);

/* Says which wheel is next, `bytes` long, once the work has turned out to be long. */
void progress_show(struct progress *progress, struct str path, uint64_t bytes, size_t index,
                   size_t count);

void progress_erase(struct progress *progress);

#endif
