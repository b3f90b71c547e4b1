/* Finding the statements of a Python member that are the same on both sides. */
#ifndef WHL_COMPARE_MARKS_REGIONS_H
#define WHL_COMPARE_MARKS_REGIONS_H

#include "compare/marks/source.h"

/* Sets each statement's `partner`, each line's `kept`, `zone` and `stays`, and its `group`. */
void find_regions(struct source sources[2]);

#endif
