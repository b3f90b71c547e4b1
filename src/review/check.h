/*
 * What a check is, and what it may use. A check is one file and one row in review/table.c. It
 * reads and gives findings; it cannot print.
 *
 * A finding is about what differs between the sides, save for faults of the new side. For an added
 * wheel `old` is NULL, and all that the wheel brings is news. Checks do not run for a deleted
 * wheel.
 */
#ifndef WHL_REVIEW_CHECK_H
#define WHL_REVIEW_CHECK_H

#include "diff/lines.h"
#include "diff/pair.h"

struct review {
    const struct wheel *old, *new;
    struct wheel_report *report; /* its sides are filled in from the start */

    /* Every member of either side is in exactly one pair, the unchanged ones too. */
    struct pair *pairs;
    size_t pair_count;

    struct lines_options lines; /* the user's -U and -w, and the limits */
    unsigned jobs;
    bool show_record;      /* --record */
    bool has_member_globs; /* a member whose description is wanted has been asked for */

    /* Lives as long as the review. For every hook but `inspect`. */
    struct arena scratch;

    struct member_lookup *lookup; /* for the functions below */
};

/* A side may be NULL. */
static inline const struct wheel *side_wheel(const struct review *review, enum side side)
{
    return side == OLD ? review->old : review->new;
}

/* What an `inspect` hook may allocate from. No other thread uses these meanwhile. */
struct inspection {
    const struct review *review;
    struct arena *scratch;   /* lives as long as the review */
    struct arena *kept;      /* lives as long as the report: for a change's `note` */
    bool description_wanted; /* a `description` of the pair would be printed */
    unsigned worker;         /* the thread's number, below POOL_MAX_JOBS */
};

/* Each hook may be NULL. */
struct check {
    /* Before the members are read. Returns the state that the other hooks get. */
    void *(*start)(struct review *review);

    /*
     * Once for each pair, while its contents are held and after its hunks are made. Pairs come on
     * several threads, in any order: write only to `pair->change` and to a slot of the state that
     * belongs to `pair->index`.
     */
    void (*inspect)(void *state, struct pair *pair, struct inspection *inspection);

    /* After all pairs, on one thread. Gives the findings, and frees what the state has on the heap.
     */
    void (*conclude)(void *state, struct review *review);

    /*
     * Between the waves of the sweep, on one thread, the first time when all pairs but those that
     * wait have been inspected. It may make some of those PAIR_DUE, and is then called again.
     */
    void (*ask)(void *state, struct review *review);
};

/* Adds a finding whose `message` is made from `format`. All its texts are copied. */
void review_add(struct review *review, struct finding finding, const char *format, ...)
    PRINTF_LIKE(3, 4);

/*
 * A member's bytes, which live as long as the review; a second call costs nothing. NULL `ptr` if
 * `member` is NULL, unreadable or too large. Only for the files of .dist-info: it reads them a
 * second time, on the one thread.
 */
struct str review_read(struct review *review, const struct member *member);

/*
 * For `start`: has an unchanged pair wait, so that `ask` can decide what `inspect` is to keep of
 * it. False if the pair may differ in any way.
 */
bool review_postpone(struct pair *pair);

/* The pair that holds `member`, which is of either wheel. */
struct pair *review_pair_of(const struct review *review, const struct member *member);

/* Prepares those look-ups, once the wheels and pairs are set. */
void review_index_members(struct review *review);

#endif
