/* Two states of a repository, and the wheels that change between them. */
#ifndef WHL_GIT_REPO_RANGE_H
#define WHL_GIT_REPO_RANGE_H

#include "base/map.h"
#include "git/changes.h"

/* What a message should tell the user of a shallow clone to run. */
#define DEEPEN_HINT "'git fetch --unshallow' fetches the rest of the history"

/* Ids of trees or commits. */
struct revision_range {
    const char *old;  /* NULL for nothing, before a root commit */
    const char *new;  /* NULL for the index or the work tree */
    struct str title; /* for a reader; may hold any bytes */
    bool is_work_tree;
};

enum range_end {
    END_COMMIT,
    END_INDEX,
    END_WORK_TREE,
};

/*
 * Resolves COMMIT or COMMIT^! (against its first parent), COMMIT^-N, A..B or A...B; or the index or
 * the work tree against that commit. NULL stands for HEAD. The result lives in `arena`.
 */
bool range_resolve(struct revision_range *range, const char *revision, enum range_end end,
                   struct arena *arena, struct error *error);

/* Whether git shows `commit` without the parents that it has, because the clone is shallow. */
bool commit_is_cut_off(const char *commit);

bool repository_is_shallow(void);

/* Zeroed, it is empty. */
struct range_changes {
    struct wheel_changes listed;
    VEC(struct str) unmerged; /* wheels in conflict in the index, which have no one new side */
    bool is_narrowed;
    struct map chosen; /* the paths that it is narrowed to; the lists stay whole */
};

/*
 * Lists the wheels and submodules that change; for the work tree, work_tree_complete must follow.
 * Release `changes` whether or not this succeeds.
 */
bool range_changes_list(struct range_changes *changes, const struct revision_range *range,
                        struct error *error);

/* Chooses the paths that match the pathspecs, if there are any. */
bool range_changes_narrow(struct range_changes *changes, const struct revision_range *range,
                          const char *const *pathspecs, size_t count, struct error *error);

void range_changes_release(struct range_changes *changes);

#endif
