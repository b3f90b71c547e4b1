/* What the parts of the check of new powers share: the summaries of the sources of both sides. */
#ifndef WHL_REVIEW_POWERS_STUDY_H
#define WHL_REVIEW_POWERS_STUDY_H

#include "python/calls/calls.h"
#include "review/check.h"

/* One side of a pair. */
struct powers_source {
    const struct member *member; /* NULL unless it may hold Python */
    struct pair *pair;
    enum side side;
    struct str module;  /* its dotted name; empty if it cannot be imported */
    struct str package; /* where its relative imports start */

    struct python_calls *calls; /* NULL until it is read; equal sides share one */
    struct powers_node *nodes;  /* for each symbol, once one is needed */
    bool is_wanted;             /* a link leads here, while its pair waits */
    bool is_named;              /* a link that has been resolved leads here */
    bool is_followed;           /* see wanted.c */
};

/* A symbol of one side. */
struct powers_node {
    struct powers_source *source;
    uint64_t stamp;  /* of the last look-up that followed its aliases */
    bool is_visited; /* see wanted.c */

    /* See on_import.c. */
    bool is_reached;
    const struct powers_node *caller; /* with `call`, what shows best why it is reached */
    const struct python_link *call;
    const struct powers_edge *last_edge;
    size_t effect;
};

struct powers_study {
    struct review *review;
    struct powers_source (*sources)[SIDE_COUNT]; /* by the index of the pair */
    struct map modules[SIDE_COUNT];              /* to the same index */
    struct map packages;                         /* the top-level names of both sides */
    uint64_t packages_hash;
    int64_t steps; /* left for following links */
    uint64_t look_ups;
    bool aliases_changed; /* so a call that did not change may now be of a watched name */
};

/* Fills in all but what the sweep has to read. */
void powers_study_init(struct powers_study *study, struct review *review);
void powers_study_release(struct powers_study *study);

/* Whether it is read, and is no test that nothing imports. */
static inline bool powers_source_counts(const struct powers_source *source)
{
    return source->calls && !(source->side == NEW ? source->pair->is_test : source->pair->was_test);
}

/* Whether the other side has no such site in the same module and symbol. */
bool powers_site_differs(const struct powers_source *source, const struct python_site *site);

/* Whether it may lead into a `__main__.py`, which is otherwise only run as a program. */
static inline bool powers_path_names_main(struct str path)
{
    return str_find(path, STR(".__main__")) != STR_NOT_FOUND;
}

/* Whether the link may import one. */
static inline bool powers_link_names_main(const struct python_link *link)
{
    return link->is_alias && !str_starts(link->target, STR("@")) &&
           powers_path_names_main(link->target);
}

/* Whether importing it, or starting Python, runs its top level. */
bool powers_source_is_imported(const struct powers_source *source);

struct powers_node *powers_node_of(struct powers_study *study, struct powers_source *source,
                                   uint32_t symbol);

static inline const struct python_symbol *powers_symbol_of(const struct powers_node *node)
{
    return &node->source->calls->symbols.items[node - node->source->nodes];
}

/* All that a link may lead to. Reused from one look-up to the next. */
struct powers_targets {
    VEC(struct powers_node *) nodes;
    enum watch watch; /* of `watched` */
    struct str watched;
    bool is_module;
    bool incomplete; /* it leads into a source that still waits, and `is_wanted` now */
};

void powers_resolve(struct powers_study *study, struct powers_source *source,
                    const struct python_link *link, struct powers_targets *targets);

#endif
