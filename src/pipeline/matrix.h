/* The wheels of one project for several platforms, read together. */
#ifndef WHL_PIPELINE_MATRIX_H
#define WHL_PIPELINE_MATRIX_H

#include "report/report.h"

/*
 * Among wheels that make the same upgrade, marks the member changes that they share, line endings
 * aside (`shared_by`, `shown_earlier`). Among wheels of one version that were compared with
 * `sources_wanted`, adds a finding for Python source that differs. Nothing is taken out of the
 * report. Call it once, before the findings are judged, and print the wheels in their order.
 */
void matrix_merge(struct report *report);

#endif
