/* The git that started us. It tells a driver or a pager none of its options, so we look. */
#ifndef WHL_GIT_CALLER_CALLER_H
#define WHL_GIT_CALLER_CALLER_H

#include "base/arena.h"
#include "git/caller/command_line.h"
#include "git/changes.h"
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

/*
 * Completes a command that `is_status` with what its words do not say, and points GIT_INDEX_FILE at
 * the index that it prints. Texts go to `arena`.
 */
void git_caller_follow_status(struct git_caller *caller, const struct git_config *config,
                              struct arena *arena);

/* Whether it has started `git-whl pager`, and writes to that. */
bool git_caller_has_our_pager(const struct git_caller *caller);

/* Whether its diff is known to reach neither a terminal nor a pager. */
bool git_caller_is_redirected(const struct git_caller *caller);

/* The descriptor of its --output file, which we inherit; or -1. */
int git_caller_output_file(const struct git_caller *caller);

/* The folder that the user is in, seen from the top, where we run: "" or ending in a slash. */
const char *git_caller_folder(void);

/* What --relative cuts from the paths that git prints: "" or ending in a slash. */
struct str git_caller_cut_folder(const struct git_caller *caller, const struct git_config *config,
                                 struct arena *arena);

/* A change as git printed it, with `cut` put back before its paths, which then live in `arena`. */
struct wheel_change git_change_from_top(struct wheel_change printed, struct str cut,
                                        struct arena *arena);

#endif
