/* Paths in a repository, and pathspecs for the paths that git cannot match for us. */
#ifndef WHL_GIT_PATHS_H
#define WHL_GIT_PATHS_H

#include "base/alloc.h"
#include "base/arena.h"
#include "base/buf.h"

/* `path` as seen from `folder`, without "." and, as far as can be, "..". Empty for ".". */
struct str path_resolve(struct str folder, struct str path, struct arena *arena);

/* Whether such a result is in the work tree: not absolute, above the top or in a ".git". */
bool path_is_inside(struct str resolved);

/* Zeroed, it matches all. */
struct pathspecs {
    VEC(struct pathspec) list;
    struct arena arena;
};

/*
 * Reads pathspecs that were given in `folder`. Of the magic it knows `top` and `exclude`. In doubt,
 * more paths match.
 */
struct pathspecs pathspecs_parse(const char *const *words, size_t count, struct str folder);

bool pathspecs_match(const struct pathspecs *pathspecs, const char *path);

/* Whether a path below `folder`, which ends in '/', may match. */
bool pathspecs_reach(const struct pathspecs *pathspecs, const char *folder);

void pathspecs_release(struct pathspecs *pathspecs);

#endif
