/* The commits that touch wheels, read while git is still looking for more, and what each changes.
 */
#ifndef WHL_GIT_REPO_HISTORY_H
#define WHL_GIT_REPO_HISTORY_H

#include "git/repo/range.h"
#include "git/repo/session.h"

/* Zeroed, it is none. Each text is also NUL-terminated, and lives in `arena`. */
struct commit {
    struct str id, short_id, author, date, subject;
    VEC(const char *) parents;
    struct arena arena;
};

void commit_release(struct commit *commit);

/* Two gits for the whole walk: one finds the commits, and one lists them. */
struct history {
    struct git_session commits, lists;
};

/*
 * Starts `git log` with `words`, which end with NULL: options that choose and order commits, then
 * "--end-of-options" and revisions. With a `project`, which may be NULL, git leaves out most
 * commits that do not concern it. `with_submodules` adds those that move one. Git's own complaints
 * go to standard error.
 */
void history_start(struct history *history, const char *const *words, const char *project,
                   bool with_submodules);

/* False at the end. Release the commit in either case. */
bool history_next(struct history *history, struct commit *commit);

/*
 * Lists what `commit` changes against one of its parents, or against nothing if it has none.
 * Release `changes` whether or not this succeeds.
 */
bool history_list(struct history *history, const struct commit *commit, size_t parent,
                  struct range_changes *changes);

/* Narrows the list of a merge to what it changes itself: the paths that are as in no parent. */
bool history_narrow_merge(struct history *history, const struct commit *commit,
                          struct range_changes *changes);

/* May come before the end. False if git had reached it and failed. */
bool history_finish(struct history *history, struct error *error);

#endif
