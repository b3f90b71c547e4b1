/* From a judged set to what is printed of it. */
#ifndef WHL_REVIEW_SET_RESULTS_H
#define WHL_REVIEW_SET_RESULTS_H

#include "review/set/set.h"

/*
 * Adds the findings: all, or for the new side of a change those that the change brings. `folder`,
 * unless it is empty, starts each message.
 */
void set_add_findings(const struct wheel_set *set, struct str folder, struct wheelhouses *houses);

/* Adds its wheels, targets and grid. They borrow from the summaries. */
void set_add_house(const struct wheel_set *set, struct str folder, struct wheelhouses *houses);

/*
 * Notes on the report of a wheel that a change brings: who needs it, what stands beside it, and
 * which platforms stay at another version.
 */
void set_explain_wheel(const struct wheel_set *set, struct wheel_report *report);

#endif
