/* The wheels that one diff changes, as git lists them and as we pair them. */
#ifndef WHL_GIT_CHANGES_H
#define WHL_GIT_CHANGES_H

#include "base/alloc.h"
#include "base/arena.h"
#include "base/buf.h"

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
    struct str id; /* hex, perhaps abbreviated; all zeros in the work tree; empty outside git */
};

static inline bool git_file_is_regular(const struct git_file *file)
{
    return file->mode >> 12 == GIT_MODE_FILE >> 12;
}

static inline bool git_file_is_wheel(const struct git_file *file)
{
    return file->mode && str_ends(file->path, STR(".whl"));
}

/* Whether both are present, with one path and one id. A zero id matches any. */
bool git_file_matches(const struct git_file *a, const struct git_file *b);

/* With its texts in `arena`. */
struct git_file git_file_copy(struct git_file file, struct arena *arena);

/* Whether an id is all zeros, which names no object. */
bool git_id_is_zero(struct str id);

/* A file that the user has named has REV:PATH for its id. */
static inline bool git_id_is_revision(struct str id)
{
    return str_find_byte(id, ':') != STR_NOT_FOUND;
}

/* Reads a mode as git prints it: six octal digits. */
bool git_mode_parse(struct str text, unsigned *mode);

struct wheel_change {
    struct git_file old, new;
    bool copied; /* git calls it a copy: the old file is still there */
};

/* The path that a change goes by: its new one, or else its old one. */
static inline struct str wheel_change_path(const struct wheel_change *change)
{
    return change->new.mode ? change->new.path : change->old.path;
}

/* Whether it has two sides, at different paths. */
static inline bool wheel_change_is_pair(const struct wheel_change *change)
{
    return change->old.mode && change->new.mode && !str_eq(change->old.path, change->new.path);
}

/* Whether it adds or deletes a regular file, and so could be half of a pair. */
static inline bool wheel_change_is_half(const struct wheel_change *change)
{
    return !(change->old.mode && change->new.mode) &&
           git_file_is_regular(change->old.mode ? &change->old : &change->new);
}

static inline bool wheel_change_is_addition(const struct wheel_change *change)
{
    return !change->old.mode && git_file_is_regular(&change->new);
}

/* Whether the names that the two go by are of one project. */
bool wheel_changes_share_project(const struct wheel_change *a, const struct wheel_change *b);

/* Zeroed, it is empty. Texts live in `arena`. */
struct wheel_changes {
    VEC(struct wheel_change) list;
    VEC(struct wheel_change) submodules; /* of a raw list, whatever their names */
    struct arena arena;
};

/*
 * Reads the entries of `git diff --raw -z` from the front of `*rest` up to the first byte that
 * starts none, such as a commit's header, and appends those with a path that ends in ".whl", and
 * the submodules. Unmerged paths and the combined entries of a merge are passed over.
 */
void wheel_changes_parse_raw(struct wheel_changes *changes, struct str *rest);

/* Appends the list in the form that wheel_changes_parse_raw reads. */
void wheel_changes_format_raw(const struct wheel_changes *changes, struct buf *raw);

/* Appends a change, with copies of its texts. */
void wheel_changes_add(struct wheel_changes *changes, struct wheel_change change);

bool wheel_changes_have_addition(const struct wheel_changes *changes);

void wheel_changes_release(struct wheel_changes *changes);

/* Whether pairing leaves the change as git lists it, because file names cannot tell us better. */
bool wheel_change_is_settled(const struct wheel_change *change);

/*
 * Pairs the changes of one diff, appending to `paired`, which borrows their texts. Pure: the same
 * list always gives the same pairs. Each present side of `listed` is in exactly one result,
 * save the source of a copy, which did not change: it is left out where the copy has a better
 * partner or is of another project. Results are in the order of their new sides in `listed`.
 */
void wheel_changes_pair(const struct wheel_changes *listed, struct wheel_changes *paired);

#endif
