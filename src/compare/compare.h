/* From the bytes of two wheels to a report. */
#ifndef WHL_COMPARE_COMPARE_H
#define WHL_COMPARE_COMPARE_H

#include "archive/cache.h"
#include "compare/options.h"

/* One side. Zeroed, it is absent. All is borrowed, for the length of the call. */
struct wheel_input {
    bool present;
    struct str path; /* the name to show, which also gives project, version and tags */
    struct str bytes;
    bool is_mapped; /* they are all of a mapped file */
    bool executable;
    bool is_link;              /* a symbolic link, whose target is `bytes` and is not followed */
    struct str problem;        /* set when the bytes are not to be had or are no wheel: says why */
    struct wheel_cache *cache; /* or NULL */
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
