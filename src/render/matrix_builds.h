/* What each build of a release has of its own, and yet says nothing new: binaries, WHEEL, RECORD.
 */
#ifndef WHL_RENDER_MATRIX_BUILDS_H
#define WHL_RENDER_MATRIX_BUILDS_H

#include "review/set/platforms.h"

/*
 * Hides the lines that an earlier wheel's binary or WHEEL of the same name has too. A member with
 * no line left is `shown_earlier`, and so is a RECORD that the members explain. Binaries that have
 * few lines of their own, or more than there is room for, are `in_note`.
 */
void matrix_share_builds(struct platform *platforms, size_t count);

/* The changed lines that a reader gets of a member, a view's included. */
size_t matrix_lines_of(const struct member_change *change);

#endif
