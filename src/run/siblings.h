/* The checks over the wheels of one release, whichever of them are being reported. */
#ifndef WHL_RUN_SIBLINGS_H
#define WHL_RUN_SIBLINGS_H

#include "git/changes.h"
#include "review/set/outliers.h"
#include "run/run.h"

struct sibling {
    const struct git_file *file; /* the new side, which may be absent */
    struct wheel_report *report;
};

/*
 * Adds the findings to `reported`. Their siblings in `whole`, which may be NULL, are read for that.
 * What is found of those goes to `memo`, unless that is NULL, and a wheel that is in it needs no
 * sibling. So a diff that is reported one wheel at a time reads each wheel at most twice.
 */
void siblings_check(const struct sibling *reported, size_t count, const struct wheel_changes *whole,
                    struct run *run, struct buf *memo);

#endif
