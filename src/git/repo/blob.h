/* The bytes of a file that git has listed. */
#ifndef WHL_GIT_REPO_BLOB_H
#define WHL_GIT_REPO_BLOB_H

#include "base/file.h"
#include "git/changes.h"
#include "git/repo/attributes.h"

/*
 * Loads a present side whose path is relative to the top of the repository: the blob as it is
 * stored, or the work tree's file when its id is zero. With an empty id, the path is a plain
 * file's.
 */
bool git_file_load(struct file_bytes *content, const struct git_file *file, struct error *error);

/* Whether REV:PATH is a symbolic link, given the blob's bytes. */
bool git_revision_is_link(struct str name, struct str bytes);

/* A blob as a checkout would write it, through git's filters. False if one of them fails. */
bool git_file_load_filtered(struct file_bytes *content, const struct git_file *file);

/* The attributes by which a checkout may write other bytes than a blob's own. It ends with NULL. */
extern const char *const git_converting_attributes[];

/* The one of those that may do so to an archive at `path`; or NULL. */
const char *git_converting_attribute(const struct git_attributes *attributes, struct str path);

/*
 * Replaces the abbreviated ids of a change by full ones, which live in `arena`. False unless each
 * names exactly one object. A branch or a tag that is spelt like an id has no say.
 */
bool git_change_expand_ids(struct wheel_change *change, struct arena *arena);

#endif
