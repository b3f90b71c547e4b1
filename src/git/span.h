/* Two states of a repository, and the wheels that change between them. */
#ifndef WHL_GIT_SPAN_H
#define WHL_GIT_SPAN_H

#include "git/changes.h"

/* What a message should tell the user of a shallow clone to run. */
#define DEEPEN_HINT "'git fetch --unshallow' fetches the rest of the history"

/* Ids of trees or commits. */
struct span {
    const char *old;  /* NULL for nothing, before a root commit */
    const char *new;  /* NULL for the index */
    struct str title; /* for a reader; may hold any bytes */
};

/*
 * Resolves COMMIT or COMMIT^! (against its first parent), COMMIT^-N, A..B or A...B; or, with
 * `cached`, the index against that commit. NULL stands for HEAD. The result lives in `arena`.
 */
bool span_resolve(struct span *span, const char *revision, bool cached, struct arena *arena,
                  struct error *error);

/* Whether git shows `commit` without the parents that it has, because the clone is shallow. */
bool commit_is_cut_off(const char *commit);

bool repository_is_shallow(void);

/* Zeroed, it is empty. */
struct span_changes {
    struct wheel_changes paired;
    VEC(struct str) unmerged; /* wheels in conflict in the index, which have no one new side */
    struct wheel_changes listed;
    struct arena arena;
};

/*
 * Lists and pairs the wheels that change. One that is added beside an older version of its project
 * becomes a copy of that. Release `changes` whether or not this succeeds.
 */
bool span_changes_list(struct span_changes *changes, const struct span *span, struct error *error);

/* Keeps the changes that have a side among the pathspecs, so that no upgrade is cut in half. */
bool span_changes_narrow(struct span_changes *changes, const struct span *span,
                         const char *const *pathspecs, size_t count, struct error *error);

/* Keeps what a merge itself changes: the paths that are as in none of its parents. */
bool span_changes_of_merge(struct span_changes *changes, const struct span *span,
                           struct error *error);

void span_changes_release(struct span_changes *changes);

#endif
