/* The diff that git is printing, as the commands that git runs know it. */
#ifndef WHL_RUN_FROM_GIT_CALLER_DIFF_H
#define WHL_RUN_FROM_GIT_CALLER_DIFF_H

#include "git/caller/caller.h"
#include "git/caller/replay.h"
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

/* Returns the exit code, which is 0 unless the output could not be written. */
int caller_diff_close(struct caller_diff *diff);

/* Appends a change as git printed it, with its paths from the top. */
void caller_diff_add(const struct caller_diff *diff, struct wheel_changes *changes,
                     struct wheel_change printed);

/* Whether git may be printing only some of the wheels that change. */
bool caller_diff_is_narrowed(const struct caller_diff *diff);

/* Whether the driver prints its wheels. Textconv then serves only searches and combined diffs. */
bool caller_diff_has_driver(const struct caller_diff *diff);

/* Asks git for the wheels of the diff as it would be with no pathspec, filter or --relative. */
void caller_diff_list_whole(const struct caller_diff *diff, struct wheel_changes *whole);

/* A revision that has the wheels which the diff leaves alone, or NULL for the index. */
const char *caller_diff_tree(struct caller_diff *diff);

/* A file header and one sentence. The paths are from the top. */
void caller_diff_say(struct caller_diff *diff, struct str old_path, struct str new_path,
                     struct str sentence);

/* A path from the top, as git would print it. */
struct str caller_diff_printed(const struct caller_diff *diff, struct str path);

#endif
