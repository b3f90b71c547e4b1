/* Getting a wheel's bytes out of git, through its filters, so that Git LFS works. */
#ifndef WHL_GIT_REPO_BLOB_H
#define WHL_GIT_REPO_BLOB_H

#include "base/file.h"
#include "git/changes.h"

/*
 * Loads a present side whose path is relative to the top of the repository: the blob, or the work
 * tree's file when its id is zero. Where a filter fails, the result is the blob as stored.
 */
bool git_file_load(struct file_bytes *content, const struct git_file *file, struct error *error);

/*
 * Replaces the abbreviated ids of a change by full ones, which live in `arena`. False unless each
 * names exactly one object. A branch or a tag that is spelt like an id has no say.
 */
bool git_change_expand_ids(struct wheel_change *change, struct arena *arena);

/* Loads REV:PATH, as `git show` would resolve it. */
bool git_revision_load(struct file_bytes *content, const char *revision_and_path,
                       struct error *error);

#endif
