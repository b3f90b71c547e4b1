/* Finding the repository, and what its work tree changes. */
#ifndef WHL_GIT_REPO_WORK_TREE_H
#define WHL_GIT_REPO_WORK_TREE_H

#include "git/changes.h"

/* False, with git's reason, outside a repository. */
bool repository_find(bool *has_work_tree, struct error *error);

/* Goes to the top of the work tree, if there is one, where the paths of git's lists are valid. */
bool work_tree_enter(struct error *error);

/*
 * Git's list against the work tree goes by the index: it lacks untracked wheels, and has those that
 * were merely touched. This mends both, and leaves the index alone. Call it at the top.
 */
bool work_tree_complete(struct wheel_changes *listed, struct error *error);

#endif
