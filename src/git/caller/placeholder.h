/*
 * The line that textconv prints for a wheel whose section our pager will replace. The first call
 * that finds this so leaves word, and the later ones need not even read the config.
 */
#ifndef WHL_GIT_CALLER_PLACEHOLDER_H
#define WHL_GIT_CALLER_PLACEHOLDER_H

#include "git/caller/caller.h"

/* How the line starts. It names the running git, so no file and no message can hold it. */
void placeholder_add_opening(struct buf *out, const struct git_caller *caller);

void placeholder_add(struct buf *out, const struct git_caller *caller, struct str wheel);

void placeholder_agree(const struct git_caller *caller);
bool placeholder_is_agreed(const struct git_caller *caller);

/* For the pager, at its end. */
void placeholder_forget(const struct git_caller *caller);

#endif
