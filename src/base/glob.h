/* Patterns over member paths. */
#ifndef WHL_BASE_GLOB_H
#define WHL_BASE_GLOB_H

#include "base/str.h"

/* Borrowed, NUL-terminated patterns. */
struct globs {
    const char *const *items;
    size_t len;
};

/*
 * Whether any pattern matches. As in a git pathspec, `*` also matches '/', and a pattern that
 * names a folder matches all below it. A pattern without a '/' also matches the base name.
 */
bool globs_match(struct globs globs, struct str path);

#endif
