/* The checks over the wheels of one release, whichever of them are being reported. */
#ifndef WHL_RUN_SIBLINGS_H
#define WHL_RUN_SIBLINGS_H

#include "compare/compare.h"
#include "git/changes.h"
#include "review/set/outliers.h"
#include "run/run.h"

struct sibling {
    const struct git_file *file; /* the new side, which may be absent */
    struct wheel_report *report;
    struct settings settings; /* that it was compared with */
};

/* What lies around the wheels that are reported. All is as in struct changeset. */
struct surroundings {
    const struct wheel_changes *whole;
    const char *tree, *folder;
    struct buf *memo;
    struct shelf *shelf;
    struct str cut;
};

/*
 * Adds the findings to `reported`. Their siblings in the whole diff are read for that. What is
 * found of those goes to the memo, if there is one, and a wheel that is in it needs no sibling. So
 * a diff that is reported one wheel at a time reads each wheel at most twice.
 */
void siblings_check(const struct surroundings *around, struct run *run,
                    const struct sibling *reported, size_t count);

/* Reads a wheel on its own, for its `sources`. The caller releases the report. */
void sibling_read(struct wheel_report *report, const struct wheel_input *input, struct run *run);

#endif
