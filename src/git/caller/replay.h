/*
 * Asking git again what a command prints, as a raw list. A replay reads no standard input, writes
 * no file, leaves the index alone and runs no hook or diff driver.
 */
#ifndef WHL_GIT_CALLER_REPLAY_H
#define WHL_GIT_CALLER_REPLAY_H

#include "base/process.h"
#include "git/caller/command_line.h"
#include "git/changes.h"
#include "git/repo/config.h"

/* A commit's id in hex; empty for a diff that is not one commit's. */
struct commit_id {
    char hex[65];
};

struct replay {
    struct process git;
    struct buf text;
    struct str unread;
    bool running;
    bool hashes_work_tree;
    const struct git_command *sequel; /* a status whose second diff is still to come */
};

/* One diff of a replay. */
struct replayed_diff {
    struct commit_id commit;
    struct wheel_changes listed;
    bool may_have_unstored; /* looking for renames, git has given ids to files in the work tree */
    bool has_combined; /* it also has a wheel that is unmerged, or in a merge's combined diff */
};

/* Whether the command can be replayed at all. With a `doubt`, the list may differ from its own. */
bool replay_is_possible(const struct git_command *command, const struct git_config *config);

/*
 * Starts git. An `exact` list has the renames and the order of the command's own output; they cost
 * a reading of every wheel. On failure there is nothing to stop.
 */
bool replay_start(struct replay *replay, const struct git_command *command, bool exact);

/* Fills a zeroed `diff` with the next, which may have no wheel. False at the end, or on failure. */
bool replay_next(struct replay *replay, struct replayed_diff *diff);

/* Ends git, however far it has come. */
void replay_stop(struct replay *replay);

/* Appends the wheels of a `git diff` as it would be with no pathspec, filter or --relative. */
void replay_whole_diff(const struct git_command *command, struct wheel_changes *changes);

/* Appends the wheels that a commit changes against its first parent, with no rename detection. */
void replay_commit(const struct commit_id *commit, bool reversed, struct wheel_changes *changes);

/* Whether a --format, or NULL, is one that opens with the id and indents the message. */
bool is_built_in_format(const char *format);

/* Whether a log or a show may print a merge as a combined diff. */
bool replay_may_combine(const struct git_command *command);

/*
 * Appends the text that a log or a show prints as it is, at the start of a line, where it could
 * pass for a diff: files, tag messages and, under some formats, commit messages that name a wheel.
 */
void replay_verbatim_text(const struct git_command *command, const struct git_config *config,
                          struct buf *text);

#endif
