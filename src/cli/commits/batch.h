/* Compared wheels that are printed together, each with the settings of its own path. */
#ifndef WHL_CLI_COMMITS_BATCH_H
#define WHL_CLI_COMMITS_BATCH_H

#include "cli/commits/screen.h"
#include "git/changes.h"

/* Zeroed, it is empty. */
struct batch {
    VEC(struct wheel_report) wheels;
    VEC(struct render_options) options; /* one for each wheel */
};

/*
 * Compares the paired changes of one diff, reads their platforms together, judges them and appends
 * them. With member globs, a wheel in which none of those members changed is left out. The current
 * folder must be the top of the work tree.
 */
void batch_compare(struct batch *batch, struct screen *screen, const struct wheel_changes *changes);

/* Prints a whole document in the session's format. */
void batch_print(struct batch *batch, struct session *session, struct str title, bool with_table);

void batch_release(struct batch *batch);

#endif
