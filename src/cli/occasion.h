/* The diff that git is printing, as the driver and the pager know it. */
#ifndef WHL_CLI_OCCASION_H
#define WHL_CLI_OCCASION_H

#include "cli/load.h"
#include "git/caller.h"
#include "git/replay.h"

struct occasion {
    const struct git_caller *caller;
    const struct git_config *config;
    struct commit_id commit;
};

/* Adds git's -U and -w to our own flags, and `color`, which is NULL or a value of --color. */
void inherit_flags(struct arguments *arguments, const struct git_command *git, const char *color);

/* A file as git printed it, under its path from the top, which lives in `arena`. */
struct git_file occasion_full_file(const struct occasion *occasion, struct git_file file,
                                   struct arena *arena);

/* Loads a file as git printed it, and keeps that name for it. */
void occasion_load(const struct occasion *occasion, struct loaded_wheel *wheel,
                   const struct git_file *file);

#endif
