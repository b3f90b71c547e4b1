/* Showing source that git's rule calls binary: one NUL must not hide a script that still runs. */
#ifndef WHL_COMPARE_AS_TEXT_H
#define WHL_COMPARE_AS_TEXT_H

#include "diff/lines.h"
#include "diff/pair.h"

/*
 * For a binary pair whose contents differ: if the new side is text, or is source by its name or
 * its shebang, gives the change a view of its lines, in `arena`. Any thread.
 */
void as_text_view(struct pair *pair, const struct lines_options *options, struct arena *arena);

#endif
