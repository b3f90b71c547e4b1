/* A history's search for the upgrades that touch some members, or that -S or -G finds. */
#ifndef WHL_LOOKUP_SEARCH_H
#define WHL_LOOKUP_SEARCH_H

#include "lookup/pattern.h"
#include "run/changeset.h"
#include "run/sought.h"

struct search {
    struct compare_options options;
    struct pattern *patterns; /* NULL without -S and -G */
    VEC(const char *) globs;  /* the user's, and the paths that their members had before */
    struct sought_members sought;
    struct map offered; /* the projects of which `sought` has been offered a whole wheel */
    bool has_searched;
    struct arena arena;
};

/* From the run's arguments. False for a bad pattern. Close it in either case. */
bool search_open(struct search *search, struct run *run, struct error *error);

/* Whether the user has asked for one. */
static inline bool search_is_on(const struct search *search)
{
    return search->patterns || search->globs.len;
}

/*
 * changeset_run, for the upgrades that the search finds, with only the members that it finds in
 * them. Each wheel is compared with its predecessor, as releases_pair has it. Diffs
 * must come newest first for a rename to be followed.
 */
void search_run(struct search *search, const struct changeset *set, struct run *run,
                struct reports *reports);

/* With `is_complete`, names the globs that no member has matched, and is then false. */
bool search_close(struct search *search, bool is_complete);

#endif
