/* From what git has under a wheel's name to a report. */
#ifndef WHL_CLI_LOAD_H
#define WHL_CLI_LOAD_H

#include "base/file.h"
#include "cli/session.h"
#include "git/changes.h"

/*
 * The input for a file with git's `mode`. It borrows `path` and `bytes`. A Git LFS pointer gives
 * way to its object. Without that, and for a symbolic link or a submodule, it has a `problem`. Both
 * live in `arena`.
 */
struct wheel_input wheel_input_from_bytes(struct str path, struct str bytes, unsigned mode,
                                          struct arena *arena);

/* An input and what it points to. Zeroed, it is an absent side. */
struct loaded_wheel {
    struct wheel_input input;
    struct file_bytes content;
    struct arena arena;
};

/* Loads one side, as git_file_load does. What is not to be had becomes the input's `problem`. */
void loaded_wheel_from_git(struct loaded_wheel *wheel, const struct git_file *file);

void loaded_wheel_release(struct loaded_wheel *wheel);

/* Compares two loaded sides of `change`. The caller releases the report. */
void compare_loaded(struct wheel_report *report, const struct wheel_change *change,
                    const struct loaded_wheel *old, const struct loaded_wheel *new,
                    const struct compare_options *options);

#endif
