/* A comparison under way: what its files share, and how they give findings. */
#ifndef WHL_REVIEW_API_COMPARISON_H
#define WHL_REVIEW_API_COMPARISON_H

#include "review/api/signature.h"

struct ranked_finding {
    struct finding finding;
    enum api_harm harm;
    unsigned depth;
    struct str phrases, short_name;
    size_t company; /* how many share its line; zero if it has its own */
};

struct api_comparison {
    struct api_study *study;
    bool private_changed;
    VEC(struct ranked_finding) findings;
    struct map seen; /* a definition may have many names, and is reported under the first */
    struct buf key;
};

/* A dotted name, and what it stands for on each side. */
struct api_entry {
    struct str owner, name;
    unsigned depth;
    struct api_target old, new;
    bool is_method;
    bool moved; /* the sides have it under other names, or from other classes */
};

/* Whether the three come together for the first time. Each may be absent. */
bool api_is_first_visit(struct api_comparison *comparison, const struct python_binding *old,
                        const struct python_binding *new, struct str name);

void api_add_finding(struct api_comparison *comparison, enum finding_id id,
                     const struct api_entry *entry, struct api_signature_change change);

/* An addition or a removal, unless it has been given under another dotted name. */
void api_add_one_sided(struct api_comparison *comparison, enum finding_id id,
                       const struct api_entry *entry);

/* Both sides of `entry` must be defined. `nesting` counts the classes around them. */
void api_compare_definitions(struct api_comparison *comparison, const struct api_entry *entry,
                             unsigned nesting);

/*
 * Compares the public modules. `private_changed` says that the outline of a private one differs.
 * The findings go to the review, unless the study turns out `incomplete`.
 */
void api_compare(struct api_side *old, struct api_side *new, bool private_changed);

/* Its end: hands them over, the most telling first, and releases the comparison. */
void api_comparison_finish(struct api_comparison *comparison);

#endif
