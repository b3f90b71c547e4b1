/*
 * From a wheel's name to its bytes. A blob that is an archive is taken as it is stored. Any other
 * goes through git's filters, and a Git LFS pointer gives way to its object. Without that, and for
 * a submodule or a link that leads to no wheel of the repository, the input has a `problem`.
 */
#ifndef WHL_RUN_LOAD_H
#define WHL_RUN_LOAD_H

#include "base/file.h"
#include "compare/compare.h"
#include "git/changes.h"

/* An input and what it points to, but for its path, which is borrowed. Zeroed, it is absent. */
struct loaded_wheel {
    struct wheel_input input;
    struct file_bytes content;
    struct str id;            /* set if `content` is that blob, as it is stored */
    struct file_bytes object; /* of Git LFS */
    struct arena arena;
};

/* Loads one side, as git_file_load does. What is not to be had becomes the input's `problem`. */
void loaded_wheel_from_git(struct loaded_wheel *wheel, const struct git_file *file);

/* The same, where git has run its filters already and `filtered` is what came of it. */
void loaded_wheel_from_filtered(struct loaded_wheel *wheel, const struct git_file *file,
                                const struct loaded_wheel *filtered);

/* Whether a checkout of `file` would write other bytes than the stored ones that `wheel` has. */
bool loaded_wheel_differs_in_checkout(const struct loaded_wheel *wheel,
                                      const struct git_file *file);

/* Loads a side that git has handed over in `file`. */
void loaded_wheel_from_file(struct loaded_wheel *wheel, const struct git_file *side,
                            const char *file);

/* Loads what a user has named: a file, "-", REV:PATH, or /dev/null for an absent side. */
bool loaded_wheel_from_name(struct loaded_wheel *wheel, const char *name, struct error *error);

/* What such a name stands for, with its path from the current folder. It may live in `arena`. */
struct git_file git_file_of_name(const char *name, struct arena *arena);

void loaded_wheel_release(struct loaded_wheel *wheel);

#endif
