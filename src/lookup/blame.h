/* Following one member back from release to release. */
#ifndef WHL_LOOKUP_BLAME_H
#define WHL_LOOKUP_BLAME_H

#include "compare/options.h"
#include "report/blame.h"

/*
 * Blames `member` of the wheel that loaded_wheel_from_name knows as `name`. No other member is
 * unpacked, but for those that a rename may have come from. False, after a message, if there are no
 * lines to blame, or if the trail breaks off: the last release reached then has the rest of them.
 * Release `blame` in either case.
 */
bool blame_member(struct blame *blame, const char *name, const char *member,
                  const struct compare_options *options);

void blame_release(struct blame *blame);

#endif
