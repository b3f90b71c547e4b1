/* The diff that git is printing, as the commands that git runs know it. */
#ifndef WHL_RUN_FROM_GIT_CALLER_DIFF_H
#define WHL_RUN_FROM_GIT_CALLER_DIFF_H

#include "git/caller/caller.h"
#include "git/caller/replay.h"
#include "git/repo/range.h"
#include "run/changeset.h"

struct caller_diff {
    struct git_caller caller;
    struct arguments flags; /* those of git's that we follow */
    struct run run;
    struct str cut; /* what --relative takes from the paths that git prints */
    struct commit_id commit;
};

/* Finds the calling git, and opens a run under its -U, -w and --color. It must not be moved. */
void caller_diff_open(struct caller_diff *diff);
void caller_diff_close(struct caller_diff *diff);

/* Appends a change as git printed it, with its paths from the top. */
void caller_diff_add(const struct caller_diff *diff, struct wheel_changes *changes,
                     struct wheel_change printed);

/* Whether git may be printing only some of the wheels that change. */
bool caller_diff_is_narrowed(const struct caller_diff *diff);

/* Asks git for the wheels of the diff as it would be with no pathspec, filter or --relative. */
void caller_diff_list_whole(const struct caller_diff *diff, struct wheel_changes *whole);

/* The ids that the revisions of a `git diff` come to, before -R; NULL for an end with none. */
struct revision_range caller_diff_ends(struct caller_diff *diff);

/* Fills in what `set` must know of the calling git, and runs it. */
void caller_diff_run(struct caller_diff *diff, struct changeset set, struct reports *reports);

#endif
