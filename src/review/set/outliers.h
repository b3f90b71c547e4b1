/* Python source that differs between the platforms of one release. */
#ifndef WHL_REVIEW_SET_OUTLIERS_H
#define WHL_REVIEW_SET_OUTLIERS_H

#include "report/report.h"

/* Whether the file names are of one release, so that each wheel bears on the other's findings. */
bool wheels_are_siblings(struct str path, struct str other_path);

/* Adds the findings, from the `sources` of the reports. Platforms are named in the order given. */
void check_outliers(struct wheel_report *const *wheels, size_t count);

/* The same for one wheel against one sibling, for the paths that have no such finding yet. */
void check_outliers_against(struct wheel_report *wheel, struct wheel_report *sibling);

#endif
