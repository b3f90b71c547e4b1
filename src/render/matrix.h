/* A change that several platforms share is shown once. */
#ifndef WHL_RENDER_MATRIX_H
#define WHL_RENDER_MATRIX_H

#include "render/options.h"

/*
 * Among wheels that make the same upgrade, marks the member changes that they share, line endings
 * aside (`shared_by`, `shown_earlier`). So is what their binaries' descriptions share (`repeated`).
 * Nothing is taken out. Print the wheels in this order, each with its own of `options`.
 */
void matrix_mark_shared(struct wheel_report *wheels, const struct render_options *options,
                        size_t count);

/*
 * Takes over `against`, the comparison of an added wheel's sibling with it, which is on the heap.
 * It becomes the wheel's `against_sibling`, unless it is longer than an added wheel may be.
 */
void matrix_show_against(struct wheel_report *wheel, struct wheel_report *against,
                         const struct render_options *options);

static inline bool format_is_for_reader(enum format format)
{
    return format == FORMAT_TEXT || format == FORMAT_MARKDOWN || format == FORMAT_HTML;
}

/* Whether attributes have given the wheels different amounts of detail. */
bool details_differ(const struct render_options *options, size_t count);

#endif
