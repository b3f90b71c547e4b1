/* Printing one diff from the pager's stream, with comparisons in the place of git's sections. */
#ifndef WHL_CLI_WEAVE_H
#define WHL_CLI_WEAVE_H

#include "cli/advice.h"
#include "cli/session.h"

/* Where a wheel's section was. */
struct gap {
    size_t offset;    /* in the text */
    struct str graph; /* lives in the list's arena */
};

/* A diff, from its first file or its first wheel on. Zeroed, it is empty. */
struct held_diff {
    struct buf text; /* all but the wheels' sections */
    struct wheel_changes listed;
    VEC(struct gap) gaps; /* one for each of `listed` */
    bool is_fragment;     /* the rest of its commit could not be told from the next */
};

/*
 * Prints the diff and leaves it empty. Wheels are compared in child processes, so that one that
 * ends the program costs no more than its own diff.
 */
void weave(struct held_diff *diff, struct session *session, const struct occasion *occasion);

#endif
