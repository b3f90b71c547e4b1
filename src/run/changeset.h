/*
 * One diff of wheels, whatever the route. A route lists the changes, calls changeset_run and prints
 * the reports; all that decides a status, a finding or the exit code happens in between.
 */
#ifndef WHL_RUN_CHANGESET_H
#define WHL_RUN_CHANGESET_H

#include "base/map.h"
#include "run/caches.h"
#include "run/load.h"
#include "run/reports.h"
#include "run/sought.h"

/* All is borrowed. Paths are from the current folder: the top, wherever git has the bytes. */
struct changeset {
    const struct wheel_changes *listed;
    bool is_paired; /* the changes are to be compared as they are listed */

    /* The whole diff, of which `listed` may be a part; or NULL. */
    const struct wheel_changes *whole;
    const char *tree;   /* either end of it, where the kept wheels are; NULL for the index */
    const char *folder; /* in place of both, for a diff of folders: the new one */

    /* What to report. A change is chosen by either of its sides, so no upgrade is cut in half. */
    const struct map *paths; /* NULL for all */
    const char *project;     /* NULL for all */
    bool only_touched;       /* leave out a wheel in which no member of the run's globs changed */
    bool keeps_findings;     /* and do not filter the others' findings by those globs */
    struct sought_members *members; /* or NULL; is offered those of each wheel that is compared */

    /* The diff that will be run after this one, whose blobs are kept or read meanwhile; or NULL. */
    const struct wheel_changes *next;
    struct attribute_reader *attribute_reader; /* or NULL; serves one diff after another */
    struct caches *caches;                     /* or NULL; the same */

    struct shelf *shelf; /* or NULL; is offered each wheel that is loaded */

    /* Sides that the route has at hand, which git is then not asked for. */
    struct wheel_change given;
    const struct loaded_wheel *given_old, *given_new;

    /* Or NULL: their comparison, made ahead under the flags alone. It is taken or released. */
    struct wheel_report *guess;

    /* So many wheels or more get a table, which counts their lines of code. Zero for never. */
    size_t table_from;

    struct str cut;    /* a folder that the reports leave out of their paths */
    struct str prefix; /* one that they put before them: that of a submodule, with its '/' */
    struct buf *memo;  /* or NULL; lets runs over parts of one diff share the set checks */
};

/*
 * Pairs, selects, loads and compares, runs the checks over several wheels, takes note for the exit
 * code, and appends to `reports`.
 */
void changeset_run(const struct changeset *set, struct run *run, struct reports *reports);

/* Its first stage: fills `chosen`, which borrows from the set. Returns how many it leaves out. */
size_t changeset_select(const struct changeset *set, struct wheel_changes *chosen);

/* Whether the set's paths and project take in the change. */
bool changeset_chooses(const struct changeset *set, const struct wheel_change *change);

/* Appends the changes of the set's next diff that may be chosen. They are borrowed. */
void changeset_foresee(const struct changeset *set, struct wheel_changes *next);

#endif
