/* The summaries of the wheels that a run has read, so that it reads none twice and keeps no bytes.
 */
#ifndef WHL_RUN_SHELF_H
#define WHL_RUN_SHELF_H

#include "base/map.h"
#include "review/set/summary.h"
#include "run/load.h"

/* Set the first two in a zeroed one. */
struct shelf {
    struct limits limits;
    unsigned digests; /* the kinds to compute of each wheel, as bits */
    VEC(struct shelved *) items;
    struct map places;
    struct arena arena;
};

/* Takes the summary of a wheel that was loaded for another purpose. `shelf` may be NULL. */
void shelf_offer(struct shelf *shelf, const struct git_file *file, const struct wheel_input *input);

/* Loads the wheel unless it has been offered. NULL if its name is no wheel's. */
struct wheel_summary *shelf_get(struct shelf *shelf, const struct git_file *file);

/* For struct set_input, with the shelf as `context`. */
void shelf_settle_doubts(void *context, struct wheel_summary *wheel);

void shelf_release(struct shelf *shelf);

#endif
