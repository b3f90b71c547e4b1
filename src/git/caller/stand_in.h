/*
 * Text that git shows in a wheel's place. `git apply` stores it as the file, so it has to say what
 * it stands for.
 */
#ifndef WHL_GIT_CALLER_STAND_IN_H
#define WHL_GIT_CALLER_STAND_IN_H

#include "base/arena.h"
#include "git/repo/config.h"

/* Opens the first line of a paired text, and is followed by the id of the wheel's blob. */
#define STAND_IN_OPENING "git-whl text of blob "

/*
 * If `bytes`, the content of `path`, are such a text or a dump: a sentence that says so, and how to
 * restore the wheel. Else it is empty.
 */
struct str stand_in_problem(struct str bytes, struct str path, struct arena *arena);

/* Whether `git apply` would also change a wheel's own bytes, if they came as lines of text. */
bool apply_alters_whitespace(const struct git_config *config);

#endif
