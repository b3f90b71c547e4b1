/* The wheels of one project for several platforms, read together. */
#ifndef WHL_REVIEW_SET_MATRIX_H
#define WHL_REVIEW_SET_MATRIX_H

#include "render/render.h"

/*
 * Among wheels that make the same upgrade, marks the member changes that they share, line endings
 * aside (`shared_by`, `shown_earlier`). Among wheels of one version,
 * adds a finding for Python source that differs. Nothing is taken out of the
 * report. Call it once, before the findings are judged, and print the wheels in their order, each
 * with its own of `options`.
 */
void matrix_merge(struct report *report, const struct render_options *options);

/* Whether attributes have given the wheels different amounts of detail. */
bool details_differ(const struct render_options *options, size_t count);

#endif
