/*
 * Blobs as they are stored, from one git that stays for the length of the run. One thread at a time
 * may call these. A forked child gets a git of its own.
 */
#ifndef WHL_GIT_REPO_OBJECTS_H
#define WHL_GIT_REPO_OBJECTS_H

#include "base/file.h"
#include "git/changes.h"
#include "git/repo/config.h"

/* `id` is an object's id, or REV:PATH. */
bool git_blob_read(struct file_bytes *content, struct str id, struct error *error);

/* Releases what git_blob_read gave, unless it is planned or likely to be read again. */
void git_blob_release(struct file_bytes *content, struct str id);

/* Says which blobs are read now, and which after them. Most others are forgotten. */
void git_blobs_plan(const struct wheel_changes *now, const struct wheel_changes *next);

/* Reads those of `next`, while they and the `in_use` bytes that the caller holds are few. */
void git_blobs_read_ahead(size_t in_use);

bool repository_is_partial(const struct git_config *config);

/* Has a partial clone fetch the blobs that it lacks in one request, and not in one each. */
void git_blobs_fetch(const struct git_config *config, const struct wheel_changes *changes);

/* Ends the git. The next read starts one in whatever repository is then the current one. */
void git_blobs_close(void);

#endif
