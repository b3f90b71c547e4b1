/* Comparing one pair of members. For compare/ alone. */
#ifndef WHL_COMPARE_MEMBER_H
#define WHL_COMPARE_MEMBER_H

#include "compare/options.h"
#include "diff/pair.h"

#define NO_ROOM_FOR_HUNKS "the wheel's hunks are larger than whl.maxHunkBytes"

/* What one comparison may spend, and where its results go. */
struct member_job {
    const struct compare_options *options;
    struct keep keep;     /* that of the options, less what this wheel has no use or no room for */
    uint64_t spare_steps; /* its share of the wheel's steps, beyond what its size earns it */
    bool out_of_room;     /* the hunks of the wheel's texts are past their limit */
    struct arena *kept, *scratch;
};

/* Reads what the pair does not hold yet, and sets `same_content`. */
void pair_load(struct pair *pair, const struct limits *limits);

/*
 * For a loaded pair that differs in any way, sets `change`, which lives in `job->scratch`, and
 * `text`. Returns about what the hunks of its own text take, whether they were kept or not.
 */
uint64_t pair_compare(struct pair *pair, const struct member_job *job);

/* Sets `filtered` and `hidden_by` from the member globs and the exclusions. */
void member_change_select(struct member_change *change, const struct compare_options *options,
                          struct arena *arena);

/* Whether the hunks of a view of it would be printed. */
bool pair_wants_view(const struct pair *pair, const struct member_job *job);

/* Gives a binary change the hunks of its description, or else of its text. */
void pair_add_view(struct pair *pair, const struct member_job *job);

void pair_unload(struct pair *pair);

#endif
