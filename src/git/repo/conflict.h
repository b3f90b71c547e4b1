/* What to compare for a wheel that is unmerged in the index. */
#ifndef WHL_GIT_REPO_CONFLICT_H
#define WHL_GIT_REPO_CONFLICT_H

#include "git/changes.h"

struct conflict {
    const char *meaning; /* of comparing the two, such as "compare ours with theirs" */
    struct str old, new; /* ":STAGE:PATH" or "/dev/null" */
};

/*
 * For a path from the top. The two sides may be at other paths, as when both branches upgrade one
 * wheel. The result lives in `arena`. False if the index has no stage of it.
 */
bool conflict_find(struct conflict *conflict, struct str path, struct arena *arena);

enum conflict_side {
    OUR_SIDE,
    THEIR_SIDE,
};

/*
 * What each side changed against the base: all its wheels where git has noted the commits, as in a
 * merge or a rebase, and else the unmerged ones. The caller releases both lists.
 */
void conflict_list_sides(struct wheel_changes sides[2]);

#endif
