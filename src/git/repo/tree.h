/* The wheels that a commit or the index holds, changed or not. */
#ifndef WHL_GIT_REPO_TREE_H
#define WHL_GIT_REPO_TREE_H

#include "base/buf.h"
#include "git/changes.h"

/* Zeroed, it is empty. */
struct wheel_files {
    VEC(struct git_file) list; /* regular files, in git's order, with paths from the top */
    struct buf text;
};

/* Lists `revision`, or the index for NULL. What git cannot list is empty. */
void wheel_files_list(struct wheel_files *files, const char *revision);

void wheel_files_release(struct wheel_files *files);

/*
 * Makes each addition in `paired` a copy of the nearest older version of its project that the diff
 * leaves alone. `whole` is all of that diff, which may show that the addition has a partner after
 * all. `tree` is either end of it, or NULL for the index.
 */
void wheel_changes_pair_with_kept(struct wheel_changes *paired, const struct wheel_changes *whole,
                                  const char *tree);

#endif
