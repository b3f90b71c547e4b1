/* Going through all members of a wheel and of the archives in it, on all cores and in order. */
#ifndef WHL_LOOKUP_WALK_H
#define WHL_LOOKUP_WALK_H

#include "lookup/node.h"
#include "run/sought.h"

struct walk {
    const struct compare_options *options; /* for the limits, the jobs and the member globs */
    struct sought_members *sought;         /* is offered every path */

    /*
     * Runs on any thread, for each selected node, which has been read and entered. Appends to
     * `out`, and returns NULL or why it could not do its work.
     */
    const char *(*visit)(void *context, const struct node *node, unsigned worker, struct buf *out);

    /* Takes that text on the caller's thread, in the members' order. False stops the walk. */
    bool (*print)(void *context, struct str text);
    void *context;
};

/*
 * False, after a message, if a visit has failed. An archive that stays closed is named on standard
 * error too, but packages ship broken ones for their tests, so it is no failure.
 */
bool walk_wheel(const struct walk *walk, const struct open_wheel *wheel);

#endif
