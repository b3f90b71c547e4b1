/* Pairing each removed line of a block with the added line that it most likely became. */
#ifndef WHL_COMPARE_FOLD_ALIGN_H
#define WHL_COMPARE_FOLD_ALIGN_H

#include "compare/fold/survey.h"

/*
 * Sets the `partner` of lines that are alike and indented alike. Pairs keep their order, so a line
 * that moved has none. It takes linear time; a poor choice only leaves more lines to read.
 */
void align_lines(struct survey *survey, const struct range lines[2]);

#endif
