/* The hunks that are left when the folded lines are taken out. */
#ifndef WHL_COMPARE_FOLD_VIEW_H
#define WHL_COMPARE_FOLD_VIEW_H

#include "compare/fold/survey.h"

/*
 * A folded pair of lines may serve as context, with its new text. A folded line without a partner
 * ends the hunk, so that every line number stays true. The text is that of the member's hunks.
 */
struct hunks view_without_folded(const struct survey *survey, unsigned context,
                                 struct arena *arena);

#endif
