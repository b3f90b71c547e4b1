/* Which members of two wheels change in the way that log's member globs, -S or -G ask for. */
#ifndef WHL_LOOKUP_PICKAXE_H
#define WHL_LOOKUP_PICKAXE_H

#include "lookup/node.h"
#include "lookup/pattern.h"

struct pickaxe {
    /*
     * A fixed text must occur more or less often than before, as for -S. Any other must be in a
     * changed line, as for -G. There is one for each job; with NULL, any change counts.
     */
    struct pattern *patterns;
    const struct compare_options *options; /* only members of its globs count */
};

/* Zeroed, it is empty. Each list has whole paths, each ended by a NUL. */
struct pickaxe_result {
    struct buf hits;
    struct buf
        former;      /* of selected members that were renamed, where no glob matches the old path */
    struct buf seen; /* all the members that it came across, if there are globs */
    struct buf doubts; /* not paths: a sentence on each member that could not be searched */
};

/* A wheel may be NULL. Members are matched as a comparison does, in nested archives too. */
void pickaxe_run(const struct pickaxe *pickaxe, const struct wheel *old, const struct wheel *new,
                 struct pickaxe_result *result);

void pickaxe_result_release(struct pickaxe_result *result);

#endif
