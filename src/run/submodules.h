/* The wheels inside the submodules that a diff moves. */
#ifndef WHL_RUN_SUBMODULES_H
#define WHL_RUN_SUBMODULES_H

#include "git/paths.h"
#include "run/changeset.h"

/* Zeroed, it takes all wheels to changeset_run. */
struct submodule_options {
    struct pathspecs pathspecs; /* if there are any, they stand in for the set's `paths` */

    /* Called in place of changeset_run, with the submodule as the current repository. */
    void (*runner)(void *context, const struct changeset *set, struct run *run,
                   struct reports *reports);
    void *context;

    struct map *named; /* or NULL; with it, a submodule is named only the first time */
};

/*
 * Runs the diff of each submodule of `set->listed`, and of theirs in turn, selecting as `set` does.
 * One that cannot be entered is named, and counts as `not-compared` for a gate.
 */
void submodules_run(const struct changeset *set, const struct submodule_options *options,
                    struct run *run, struct reports *reports);

#endif
