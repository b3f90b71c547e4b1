/*
 * Members that are archives. Their members are compared as the wheel's are, by the thread that
 * holds their bytes, and then join the wheel's report.
 */
#ifndef WHL_COMPARE_NESTED_H
#define WHL_COMPARE_NESTED_H

#include "archive/nested.h"
#include "compare/member.h"
#include "review/check.h"

/* An archive to compare, at any depth. Zeroed, it is absent. */
struct archive_side {
    struct str path;
    const struct wheel *wheel;
};

/* A search among the paths inside one member of a wheel, on all levels. */
struct path_search {
    bool (*ends_it)(void *context, struct str path);
    void *context;
    const struct limits *limits;
    struct nested_budget budget;
    struct buf path; /* of the archives that it is in, each with its separator */
};

/* Whether a path inside `member`, at that depth, ends the search. Any member will do. */
bool path_search_run(struct path_search *search, const struct member *member,
                     const struct content *content, unsigned depth);

/* Where a comparison stands among the archives that hold each other. */
struct nesting {
    /* The comparison itself, which goes on inside. */
    void (*compare)(struct wheel_report *report, const struct archive_side sides[SIDE_COUNT],
                    const struct compare_options *options, const struct nesting *nesting);
    unsigned depth;
    bool is_other_archive;         /* than a wheel */
    struct nested_budget *budgets; /* one a side; NULL at depth zero */
    struct path_search *searches;  /* one a side, under member globs; else NULL */
};

/* Appends what stands around the zip archive in `whole`, such as a script. False if it cannot tell.
 */
bool add_text_around_zip(struct buf *text, struct str whole);

/* Sets the `predecessor` of each added archive whose name has a version. */
void pairs_find_predecessors(struct pair *pairs, size_t count);

/*
 * After pair_compare: sets `inside` or `not_opened`, or for gzip data that holds text, `text`.
 * Selects a row that stands in for a member which the globs ask for. Returns about what the hunks
 * inside take, whether they were kept or not.
 */
uint64_t pair_look_inside(struct pair *pair, const struct review *review,
                          const struct member_job *job, const struct nesting *nesting);

/* Moves what each pair has `inside` into the review's report, which must be complete otherwise. */
void report_join_insides(struct review *review, const struct compare_options *options);

#endif
