/*
 * From a wheel's name to its bytes. A Git LFS pointer gives way to its object. Without that, and
 * for a symbolic link or a submodule, the input has a `problem`.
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
    struct arena arena;
};

/* Loads one side, as git_file_load does. What is not to be had becomes the input's `problem`. */
void loaded_wheel_from_git(struct loaded_wheel *wheel, const struct git_file *file);

/* The same for a side that git has handed over in `file`. */
void loaded_wheel_from_file(struct loaded_wheel *wheel, const struct git_file *side,
                            const char *file);

/* Loads what a user has named: a file, REV:PATH, or /dev/null for an absent side. */
bool loaded_wheel_from_name(struct loaded_wheel *wheel, const char *name, struct error *error);

/* The path from the current folder that such a name stands for. It may live in `arena`. */
struct str wheel_name_to_path(const char *name, struct arena *arena);

void loaded_wheel_release(struct loaded_wheel *wheel);

#endif
