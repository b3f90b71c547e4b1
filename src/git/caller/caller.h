/* The git that started us. It tells a driver or a pager none of its options, so we look. */
#ifndef WHL_GIT_CALLER_CALLER_H
#define WHL_GIT_CALLER_CALLER_H

#include "base/arena.h"
#include "git/caller/command_line.h"
#include "git/repo/config.h"
#include "os/process.h"

struct git_caller {
    bool found; /* if not, `command` is zeroed */
    pid_t pid;
    struct process_info process;
    struct git_command command;
};

void git_caller_find(struct git_caller *caller);
void git_caller_release(struct git_caller *caller);

/* The folder that the user is in, seen from the top, where we run: "" or ending in a slash. */
const char *git_caller_folder(void);

/* What --relative cuts from the paths that git prints: "" or ending in a slash. */
struct str git_caller_cut_folder(const struct git_caller *caller, const struct git_config *config,
                                 struct arena *arena);

#endif
