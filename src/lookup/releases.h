/* Which release each new wheel of a commit succeeds, whatever else the commit drops or keeps. */
#ifndef WHL_LOOKUP_RELEASES_H
#define WHL_LOOKUP_RELEASES_H

#include "git/repo/tree.h"

/*
 * Pairs the changes of one diff as wheel_changes_pair does, with two differences. An upgrade starts
 * from the nearest release that was there before, even if that stays and another goes. And a wheel
 * that goes is left out while its project has another. `tree` is either end of the diff. `paired`
 * owns its texts.
 */
void releases_pair(const struct wheel_changes *listed, const struct wheel_files *tree,
                   struct wheel_changes *paired);

#endif
