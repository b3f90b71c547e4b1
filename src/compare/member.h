/* Comparing one pair of members. For pipeline/ alone. */
#ifndef WHL_COMPARE_MEMBER_H
#define WHL_COMPARE_MEMBER_H

#include "compare/compare.h"
#include "diff/pair.h"

/* What one comparison may spend, and where its results go. */
struct member_job {
    const struct compare_options *options;
    uint64_t spare_steps; /* its share of the wheel's steps, beyond what its size earns it */
    bool hunks_wanted;
    bool out_of_room; /* the wheel's hunks are past their limit */
    struct arena *kept, *scratch;
};

/* Reads what the pair does not hold yet, and sets `same_content`. */
void pair_load(struct pair *pair, const struct limits *limits);

/* For a loaded pair that differs in any way, sets `change`, which lives in `job->scratch`. */
void pair_compare(struct pair *pair, const struct member_job *job);

/* For a binary change that no check has given a view, shows the text that it may be. */
void pair_add_last_view(struct pair *pair, const struct member_job *job);

void pair_unload(struct pair *pair);

#endif
