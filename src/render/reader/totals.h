/* Sums over members, and their wording. The labels are our own words, and need no escaping. */
#ifndef WHL_RENDER_READER_TOTALS_H
#define WHL_RENDER_READER_TOTALS_H

#include "base/buf.h"
#include "report/report.h"

struct counts {
    size_t members, added, deleted;
};

struct totals {
    struct counts all;
    struct counts nested; /* of those, the members inside archives, which git does not count */
    size_t roles[ROLE_COUNT], explained; /* they add up to all lines, if roles were kept */
    size_t folded;
};

void counts_add(struct counts *sum, struct counts more);
void totals_add(struct totals *sum, const struct member_change *change);
struct totals wheel_totals(const struct wheel_report *wheel);

static inline struct counts counts_of(const struct member_change *change)
{
    return (struct counts){1, change->added, change->deleted};
}

/* What `git diff --numstat` would sum up. */
struct counts outer_counts(const struct totals *totals);

/* "4,012 lines" */
void label_count(struct buf *out, uint64_t count, const char *noun);

/* "+12 -9" */
void label_lines(struct buf *out, struct counts counts);

/* What follows the outer counts: ", 31 unchanged; inside archives (3): +8 -7". `wheel` may be NULL.
 */
void label_besides(struct buf *out, const struct totals *totals, const struct wheel_report *wheel);

/* "7,528 of 9,181 changed lines; --no-fold shows them in place" */
void label_folded(struct buf *out, const struct totals *totals, bool in_focus);

/* "1,204 of 9,181 changed lines are code; --no-focus shows all", and "310 prose, 12 types". */
void label_focus(struct buf *out, const struct totals *totals);
void label_roles(struct buf *out, const struct totals *totals);

#endif
