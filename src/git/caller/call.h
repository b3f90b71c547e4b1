/* The arguments and the environment that git gives an external diff driver. */
#ifndef WHL_GIT_CALLER_CALL_H
#define WHL_GIT_CALLER_CALL_H

#include "git/changes.h"

/* All borrowed from the arguments. */
struct driver_call {
    struct wheel_change change;      /* with the paths as git would print them */
    const char *old_file, *new_file; /* where the contents are; NULL for standard input */
    const char *header;              /* git's lines on a rename or a copy; or "" */
    bool chosen_by_user;             /* two files were named, as in `git diff A:x B:y` */
    uint64_t number;                 /* git counts its calls from 1; 0 if it does not say */
    uint64_t files;                  /* in this diff, of any kind; 0 if git does not say */
};

/* Reads a call with 7, 8 or 9 arguments. */
bool driver_call_parse(struct driver_call *call, const char *const *words, size_t count);

#endif
