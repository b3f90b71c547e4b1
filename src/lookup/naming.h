/* Naming a wheel by its project or version. */
#ifndef WHL_LOOKUP_NAMING_H
#define WHL_LOOKUP_NAMING_H

#include "base/arena.h"
#include "run/options.h"

/*
 * Turns PROJECT or PROJECT==VERSION, narrowed by --tag, into a name for loaded_wheel_from_name: a
 * file of the work tree, or COMMIT:PATH. That lives in `arena`. Any other name, and that of a file,
 * comes back as it is. NULL, after a message, unless exactly one wheel fits.
 */
const char *wheel_name_resolve(const char *name, const struct arguments *arguments,
                               struct arena *arena);

/* After a message that the history lacks something: adds that it is cut off, if it is. */
void hint_at_shallow_clone(void);

/* Whether there is no --tag, or it matches the tags of the wheel at `path`, or a part of them. */
bool wheel_has_wanted_tag(struct str path, const struct arguments *arguments);

#endif
