/* One wheel's forerunners, each with the commit that brought it. */
#ifndef WHL_LOOKUP_LINEAGE_H
#define WHL_LOOKUP_LINEAGE_H

#include "git/repo/history.h"
#include "git/repo/tree.h"

/* A wheel as some commit has it. Its texts last as long as the lineage. */
struct holding {
    struct git_file wheel;     /* with its path from the top, where it is committed */
    const char *commit;        /* the next of the walk that may have brought it; NULL for any */
    VEC(struct git_file) tree; /* that commit's wheels */
};

struct lineage {
    struct commit commit; /* where the walk stands: after all its children. Zeroed at the start */

    /* Where the last wheel asked of comes from, in the order of the parents. */
    VEC(struct holding) sources;

    struct history history;
    struct arena arena;
};

/*
 * Sets `wheel` to what loaded_wheel_from_name knows as `name`, and `sources` to its predecessor if
 * it has one. A wheel that is committed is its own. `file_name` stands in for a name that is not a
 * wheel's. Finish the lineage whether or not this succeeds.
 */
bool lineage_start(struct lineage *lineage, const char *name, struct str file_name,
                   struct git_file *wheel, struct error *error);

/* Goes on to the next commit. False if the history has no more. */
bool lineage_step(struct lineage *lineage);

/*
 * Whether the current commit, which must be the holding's, brought its wheel. If so, `sources` has
 * the predecessor in each parent that has one. If not, it has the first parent with that very
 * wheel.
 */
bool lineage_brings(struct lineage *lineage, const struct holding *holding);

/* Takes over one of `sources`. The caller is to release its `tree`. */
struct holding lineage_take_source(struct lineage *lineage, size_t index);

bool lineage_finish(struct lineage *lineage, struct error *error);

#endif
