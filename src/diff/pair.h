/* A member of the old wheel beside its counterpart in the new one. */
#ifndef WHL_DIFF_PAIR_H
#define WHL_DIFF_PAIR_H

#include "archive/content.h"
#include "python/file.h"
#include "report/report.h"

/* Two texts to compare. Zeroed, there are none. */
struct texts {
    bool exist;
    const char *label;             /* what they are, unless they are the members' own text */
    struct str sides[SIDE_COUNT];  /* empty for a side that has none */
    struct buf memory[SIDE_COUNT]; /* holds those that are not the content's own bytes */
};

/* The sweep reads each pair once, in one of several waves. */
enum pair_turn {
    PAIR_DUE,     /* in the next wave */
    PAIR_WAITING, /* in the last one, unless a check asks for it sooner */
    PAIR_DONE,
};

struct pair {
    size_t index;                   /* its place among the pairs, which are in the report's order */
    const struct member *old, *new; /* NULL for an absent side */

    /*
     * The `bytes` of these are valid only while the pair is being compared and inspected; the
     * other fields stay. Where the contents are equal, both sides share the same bytes.
     */
    struct content old_content, new_content;

    struct python_file *python[SIDE_COUNT]; /* see pair_python */

    enum pair_turn turn;
    bool same_content;

    /* Both sides are tests that no other code of the wheel imports. Set when checks conclude. */
    bool is_test;
    bool was_test; /* the same, by the imports of the old wheel */

    /*
     * Valid as long as the bytes, and only where the contents differ. `text` is what the members
     * read as: their bytes, also where git calls a script binary, or what they decompress to. A
     * check may add a `description` of a binary member, which is then shown in place of that.
     */
    struct texts text, description;

    /* For an added archive: another release of it in the old wheel, to compare its inside with. */
    const struct member *predecessor;

    struct wheel_report *inside; /* the comparison of an archive's members, or NULL */
    struct str not_opened;       /* or the limit that stood in its way */

    /* Its entry in the report, or NULL when path, mode and content are all the same. */
    struct member_change *change;
};

static inline const struct member *side_member(const struct pair *pair, enum side side)
{
    return side == OLD ? pair->old : pair->new;
}

static inline const struct content *side_content(const struct pair *pair, enum side side)
{
    return side == OLD ? &pair->old_content : &pair->new_content;
}

/* The member that a pair goes by: the new one, or else the old one. */
static inline const struct member *pair_member(const struct pair *pair)
{
    return pair->new ? pair->new : pair->old;
}

static inline const struct content *pair_content(const struct pair *pair)
{
    return side_content(pair, pair->new ? NEW : OLD);
}

/*
 * A side's bytes as Python, tokenised on first use, and once for both sides if they are equal.
 * Valid as long as the bytes. NULL if those are not held whole.
 */
const struct python_file *pair_python(struct pair *pair, enum side side);

/* Whether the sides differ only in their first comments and docstring. Tokenises little more. */
bool pair_same_below_heading(struct pair *pair);

void pair_release_python(struct pair *pair);

#endif
