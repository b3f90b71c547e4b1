/* Guessing how much would fold, for a run that does not fold and must not pay for it. */
#ifndef WHL_COMPARE_FOLD_ESTIMATE_H
#define WHL_COMPARE_FOLD_ESTIMATE_H

#include "compare/fold/pins.h"

/*
 * About how many changed lines of these modified members would fold. It judges a fixed sample of
 * lines by their hunks alone, so the same members always give the same figure.
 */
size_t estimate_folded(const struct member_change *const *changes, size_t count,
                       const struct pins *pins);

#endif
