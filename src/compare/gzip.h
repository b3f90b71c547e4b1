/* Seeing the text inside a gzip member. */
#ifndef WHL_COMPARE_GZIP_H
#define WHL_COMPARE_GZIP_H

#include "diff/lines.h"
#include "diff/pair.h"

/*
 * For a pair whose contents differ and are binary: if each present side is gzip data that holds
 * text, gives its change a view of that text, in `arena`. Its `note` then tells what else differs
 * in the gzip data; or it tells of the damage or the limit that prevents a view. Any thread.
 */
void gzip_view(struct pair *pair, const struct lines_options *options, struct arena *arena);

#endif
