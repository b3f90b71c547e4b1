/* Which members were renamed and edited. As in git, a similarity of half makes a rename. */
#ifndef WHL_DIFF_SIMILAR_H
#define WHL_DIFF_SIMILAR_H

#include "diff/postings.h"

struct similar_search {
    struct similar_item *old, *new;
    size_t old_count, new_count;
    uint64_t max_steps;
    unsigned jobs;
};

/* Calls `join` for each rename, the best first. False, with no call, if it is past `max_steps`. */
bool similar_pair(const struct similar_search *search,
                  void (*join)(void *context, size_t old, size_t new), void *context);

#endif
