/* A wheel that is added beside another of its release is held against the nearest one. */
#ifndef WHL_RUN_NEAREST_H
#define WHL_RUN_NEAREST_H

#include "run/siblings.h"

/*
 * Gives each added wheel of `reported` the outliers against its nearest sibling that the diff
 * leaves alone, and for a reader its `against_sibling`. Each sibling is loaded once.
 */
void nearest_siblings_compare(const struct surroundings *around, struct run *run,
                              const struct sibling *reported, size_t count);

#endif
