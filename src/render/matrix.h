/* A change that several platforms share is shown once. */
#ifndef WHL_RENDER_MATRIX_H
#define WHL_RENDER_MATRIX_H

#include "render/options.h"

/*
 * Among wheels that make the same upgrade, marks the member changes that they share, line endings
 * aside (`shared_by`, `shown_earlier`). Nothing is taken out. Print the wheels in this order, each
 * with its own of `options`.
 */
void matrix_mark_shared(struct wheel_report *wheels, const struct render_options *options,
                        size_t count);

/* Whether attributes have given the wheels different amounts of detail. */
bool details_differ(const struct render_options *options, size_t count);

#endif
