/* A member of the old wheel beside its counterpart in the new one. */
#ifndef WHL_DIFF_PAIR_H
#define WHL_DIFF_PAIR_H

#include "archive/content.h"
#include "report/report.h"

struct pair {
    size_t index;                   /* its place among the pairs, which are in the report's order */
    const struct member *old, *new; /* NULL for an absent side */

    /*
     * The `bytes` of these are valid only while the pair is being compared and inspected; the
     * other fields stay. Where the contents are equal, both sides share the same bytes.
     */
    struct content old_content, new_content;

    bool same_content;

    /* Its entry in the report, or NULL when path, mode and content are all the same. */
    struct member_change *change;
};

/* The member that a pair goes by: the new one, or else the old one. */
static inline const struct member *pair_member(const struct pair *pair)
{
    return pair->new ? pair->new : pair->old;
}

#endif
