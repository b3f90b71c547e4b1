/* Making a submodule the current repository for a while. */
#ifndef WHL_GIT_REPO_SUBMODULE_H
#define WHL_GIT_REPO_SUBMODULE_H

#include "base/alloc.h"
#include "base/arena.h"

/* The way back. */
struct submodule_visit {
    int folder;
    VEC(struct variable) variables;
    struct arena arena;
};

/*
 * Goes from the top of a work tree to the top of its submodule at `path`. False, with nothing to
 * leave, if that is not checked out. No other thread may be running.
 */
bool submodule_enter(struct submodule_visit *visit, struct str path);

void submodule_leave(struct submodule_visit *visit);

#endif
