/* Printing one diff from the pager's stream, with comparisons in the place of git's sections. */
#ifndef WHL_RUN_FROM_GIT_HELD_DIFF_H
#define WHL_RUN_FROM_GIT_HELD_DIFF_H

#include "run/from_git/caller_diff.h"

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
    struct wheel_changes whole;
    bool has_whole;
    bool is_fragment; /* the rest of its commit could not be told from the next */
};

/* As caller_diff_list_whole gives it. Git is asked once. */
const struct wheel_changes *held_diff_whole(struct held_diff *held, const struct caller_diff *diff);

/*
 * Prints the diff and leaves it empty. The wheels are compared in a child process, so that one that
 * ends the program costs neither the other files nor the other commits.
 */
void held_diff_print(struct held_diff *held, struct caller_diff *diff);

#endif
