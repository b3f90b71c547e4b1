/* Finding the repository. */
#ifndef WHL_GIT_REPO_WORK_TREE_H
#define WHL_GIT_REPO_WORK_TREE_H

#include "base/error.h"

/* False, with git's reason, outside a repository. */
bool repository_find(bool *has_work_tree, struct error *error);

/* Goes to the top of the work tree, if there is one, where the paths of git's lists are valid. */
bool work_tree_enter(struct error *error);

#endif
