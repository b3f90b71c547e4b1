/* One state of the files, as the checks of sets see it: a commit, the index, or what is on disk. */
#ifndef WHL_RUN_SETS_SNAPSHOT_H
#define WHL_RUN_SETS_SNAPSHOT_H

#include "base/file.h"
#include "git/paths.h"
#include "git/repo/tree.h"

enum snapshot_kind {
    SNAPSHOT_NOTHING, /* before a root commit */
    SNAPSHOT_REVISION,
    SNAPSHOT_INDEX,
    SNAPSHOT_WORK_TREE,
    SNAPSHOT_FOLDER,
};

/* Paths are from the top, which must be the current folder; for a folder, from where the user is.
 */
struct snapshot {
    enum snapshot_kind kind;
    const char *name; /* of the revision or the folder */

    /* Set by snapshot_list. Links to wheels are among the wheels, with the ids that they lead to.
     */
    struct wheel_files files;
};

/*
 * A folder's `others` include those of the folders above it. What a sparse checkout keeps off the
 * disk is taken from the index. Release `files` in either case.
 */
bool snapshot_list(struct snapshot *snapshot, struct error *error);

/* Any file of the snapshot, through a symbolic link too. The error is the cause alone. */
bool snapshot_load(struct snapshot *snapshot, struct str path, struct file_bytes *content,
                   struct error *error);

#endif
