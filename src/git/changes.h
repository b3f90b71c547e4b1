/* The wheels that one diff changes, as git lists them and as we pair them. */
#ifndef WHL_GIT_CHANGES_H
#define WHL_GIT_CHANGES_H

#include "base/alloc.h"
#include "base/arena.h"

enum {
    GIT_MODE_FILE = 0100644,
    GIT_MODE_EXECUTABLE = 0100755,
    GIT_MODE_SYMLINK = 0120000,
    GIT_MODE_GITLINK = 0160000,
};

/* One side of a change. Its texts are also NUL-terminated. */
struct git_file {
    unsigned mode; /* zero for an absent side */
    struct str path;
    struct str id; /* hex, perhaps abbreviated; all zeros for a file in the work tree */
};

struct wheel_change {
    struct git_file old, new;
    bool copied; /* git calls it a copy: the old file is still there */
};

/* Zeroed, it is empty. Texts live in `arena`. */
struct wheel_changes {
    VEC(struct wheel_change) list;
    struct arena arena;
};

/*
 * Reads the entries of `git diff --raw -z` from the front of `*rest` up to the first byte that
 * starts none, such as a commit's header, and appends those with a path that ends in ".whl".
 */
void wheel_changes_parse_raw(struct wheel_changes *changes, struct str *rest);

void wheel_changes_release(struct wheel_changes *changes);

/*
 * Pairs the changes of one diff, appending to `paired`, which borrows their texts. Pure: the same
 * list always gives the same pairs. Each present side of `listed` is in exactly one result.
 */
void wheel_changes_pair(const struct wheel_changes *listed, struct wheel_changes *paired);

#endif
