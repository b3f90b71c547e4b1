/* What a comparison is asked for. */
#ifndef WHL_COMPARE_OPTIONS_H
#define WHL_COMPARE_OPTIONS_H

#include "base/glob.h"
#include "diff/options.h"
#include "report/report.h"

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
    bool focus;
    bool show_record;
    const struct exclusion *exclusions;
    size_t exclusion_count;
    struct globs member_globs; /* if there are any, other members are marked as filtered */
};

#endif
