/* From the bytes of two wheels to a report. */
#ifndef WHL_COMPARE_COMPARE_H
#define WHL_COMPARE_COMPARE_H

#include "base/glob.h"
#include "diff/lines.h"
#include "report/report.h"

/* One side. Zeroed, it is absent. All is borrowed, for the length of the call. */
struct wheel_input {
    bool present;
    struct str path; /* the name to show, which also gives project, version and tags */
    struct str bytes;
    bool executable;
    struct str problem; /* set when the bytes are not to be had or are no wheel: says why */
};

/* A pattern whose members get no hunks, and the setting that asked for it. */
struct exclusion {
    const char *glob;
    const char *setting; /* as in "whl-exclude=*.js" */
};

/* Only the limits bear on what is found. The rest decides what is kept and marked for printing. */
struct compare_options {
    struct keep keep;
    struct lines_options lines;
    unsigned jobs;
    bool fold;
    bool show_record;
    const struct exclusion *exclusions;
    size_t exclusion_count;
    struct globs member_globs; /* if there are any, other members are marked as filtered */
};

/*
 * Compares two wheels, at least one of them present. It cannot fail: bad input becomes a status,
 * a note or a finding. The caller releases the report.
 */
void compare_wheels(struct wheel_report *report, const struct wheel_input *old,
                    const struct wheel_input *new, const struct compare_options *options);

/* Does the start-up work of the first comparison now, for a caller that has to wait anyway. */
void compare_warm_up(void);

#endif
