/* Compared wheels that are printed together, each with the settings of its own path. */
#ifndef WHL_RUN_REPORTS_H
#define WHL_RUN_REPORTS_H

#include "run/run.h"

/* Zeroed, it is empty. The two lists run side by side. */
struct reports {
    VEC(struct wheel_report) wheels;
    VEC(struct render_options) options;
    const struct finding *findings; /* of the sets; borrowed */
    size_t finding_count;
    size_t unselected; /* wheels that changed, and were not asked for */
    bool has_unselected_submodule;
    struct buf unreviewed; /* the paths of submodules that could not be entered, for a reader */
};

/* Prints a whole document in the run's format. */
void reports_print(struct reports *reports, struct run *run, struct str title, bool with_table);

void reports_release(struct reports *reports);

#endif
