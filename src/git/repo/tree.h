/* The wheels that a commit, the index, the work tree or a folder holds, changed or not. */
#ifndef WHL_GIT_REPO_TREE_H
#define WHL_GIT_REPO_TREE_H

#include "git/changes.h"

/* Zeroed, it is empty. */
struct wheel_files {
    VEC(struct git_file) list;       /* regular files, in git's order, with paths from the top */
    VEC(struct git_file) others;     /* what bears on them: locks, manifests and links to wheels */
    VEC(struct git_file) submodules; /* of a commit or the index, each with its commit */
    struct arena arena;
};

/* Lists `revision`, or the index for NULL. What git cannot list is empty. */
void wheel_files_list(struct wheel_files *files, const char *revision);

/* The paths alone of the wheels in the index, and in those of the submodules. Call it at the top.
 */
void wheel_files_with_submodules(struct wheel_files *files);

/*
 * The tracked wheels that are there, and the untracked ones that are not ignored. Their paths are
 * from the current folder.
 */
void wheel_files_of_work_tree(struct wheel_files *files);

/*
 * The wheels in and below `folder`, by path, each path starting with it and with an empty id. A
 * link to a file is that file; a link to a folder is not followed. Release `files` in either case.
 */
bool wheel_files_of_folder(struct wheel_files *files, const char *folder, struct error *error);

/*
 * Completes such a listing of the disk with what the index has in and below `folder` and the disk
 * need not: the submodules, and the files that a sparse checkout leaves out, with their blobs.
 */
void wheel_files_add_from_index(struct wheel_files *files, const char *folder);

/*
 * The index's entry for `path`, which is from the current folder; zeroed if it has none, or with
 * `only_sparse` if that is meant to be checked out. It lives in `arena`.
 */
struct git_file index_file_at(struct str path, bool only_sparse, struct arena *arena);

/* The mode that git would give the file at `path`; zero if that is neither a file nor a link. */
unsigned work_tree_mode(const char *path);

void wheel_files_release(struct wheel_files *files);

/*
 * Makes each addition in `paired` a copy of the nearest older version of its project that the diff
 * leaves alone. `whole` is all of that diff, which may show that the addition has a partner after
 * all. `tree` is either end of it, or NULL for the index.
 */
void wheel_changes_pair_with_kept(struct wheel_changes *paired, const struct wheel_changes *whole,
                                  const char *tree);

/* The same, with the wheels of that end at hand. */
void wheel_changes_pair_with_files(struct wheel_changes *paired, const struct wheel_changes *whole,
                                   const struct wheel_files *files);

#endif
