/* Comparing the wheels of one commit after another, as log's arguments choose and order them. */
#ifndef WHL_LOOKUP_STORY_H
#define WHL_LOOKUP_STORY_H

#include "git/repo/history.h"
#include "lookup/search.h"

/* Set the first four fields and zero the rest. */
struct story {
    struct run *run;
    size_t table_from; /* as in a changeset */

    /* For each commit that has wheels to show, which are `reports` from `first` on. */
    void (*tell)(void *context, const struct commit *commit, size_t first);
    void *context;

    struct reports reports; /* they pile up unless `tell` releases them */
    struct sought project;  /* with no text for all */
    struct search search;
    struct attribute_reader attributes;
    struct caches caches;
    struct map passed_over; /* the submodules that have been named as such */
    bool is_complete;       /* the walk has reached its end */
};

/* Call it at the top of the work tree. It stops early when there is no use in going on. */
bool story_tell(struct story *story, struct error *error);

/* Names the project and the globs that matched nothing, and releases it, told or not. */
void story_finish(struct story *story);

#endif
