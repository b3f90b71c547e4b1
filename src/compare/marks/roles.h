/* The roles that one member's changed lines have, before the rest of the wheel is known. */
#ifndef WHL_COMPARE_MARKS_ROLES_H
#define WHL_COMPARE_MARKS_ROLES_H

#include "compare/marks/source.h"

/* The role of all its lines, if its paths tell. Whether tests are imported is not known yet. */
enum role role_by_path(const struct pair *pair);

/* Whether it is Python or METADATA outside a tests folder. Any other text has one role throughout.
 */
bool has_sortable_lines(const struct pair *pair);

/* Sets the roles of its changed lines. For Python, the regions of acting forms must be known. */
void sort_lines(struct source sources[2], const struct pair *pair);

/* The definitions around the changed lines of a Python source. */
struct headings headings_of(const struct source *source, struct arena *arena);

#endif
