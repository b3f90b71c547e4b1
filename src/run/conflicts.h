/* Both sides of the wheels that are unmerged in the index. */
#ifndef WHL_RUN_CONFLICTS_H
#define WHL_RUN_CONFLICTS_H

#include "run/changeset.h"

/*
 * Appends what we and what they changed against the base, of the projects and in the folders of
 * the `unmerged` paths, and marks the members that both changed. `like` selects members.
 */
void conflicts_run(const struct changeset *like, const struct str *unmerged, size_t count,
                   struct run *run, struct reports *reports);

#endif
