/* The last word on a member's lines, once the findings and the moves are known. */
#ifndef WHL_COMPARE_MARKS_SETTLE_H
#define WHL_COMPARE_MARKS_SETTLE_H

#include "compare/marks/pins.h"
#include "diff/pair.h"

/* Gives each line of `hunks`, which are the pair's, its last role, and sets the change's `roles`.
 */
void settle_roles(const struct pair *pair, struct hunks hunks, const struct pins *pins);

/* Hides the lines of other roles than code. Repeated edits must have been folded. */
void hide_out_of_focus(struct member_change *change);

/* Folds the rest of a deleted member. With `pins`, not those, nor what a move has dropped. */
void fold_deleted(struct member_change *change, const struct pins *pins);

#endif
