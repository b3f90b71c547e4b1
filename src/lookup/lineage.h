/* One wheel's forerunners, each with the commit that brought it. */
#ifndef WHL_LOOKUP_LINEAGE_H
#define WHL_LOOKUP_LINEAGE_H

#include "git/repo/history.h"
#include "git/repo/tree.h"

/* One step back in time. All of it lasts until the next step. */
struct lineage {
    struct commit commit;        /* that brought the wheel; zeroed if none has */
    struct git_file wheel;       /* with its path from the top, where it is committed */
    struct git_file predecessor; /* absent for the first of its line */

    struct history history;
    const char *wanted;      /* the next commit of the walk that may have brought `wheel` */
    struct wheel_files tree; /* its wheels, at least those of the project */
    struct arena arena;
};

/*
 * The first step is from the wheel that loaded_wheel_from_name knows as `name`, and has no commit.
 * If that wheel is committed, it is its own predecessor. `file_name` stands in for a name that is
 * not a wheel's. Finish the lineage whether or not this succeeds.
 */
bool lineage_start(struct lineage *lineage, const char *name, struct str file_name,
                   struct error *error);

/* Goes on to the predecessor, which must be present. False if the history has no more. */
bool lineage_step(struct lineage *lineage);

bool lineage_finish(struct lineage *lineage, struct error *error);

#endif
