/* What the two sides declare (requirements, commands, licences...), and what differs in that. */
#ifndef WHL_REVIEW_FACTS_H
#define WHL_REVIEW_FACTS_H

#include "review/check.h"

/* Its texts are borrowed. Two facts are the same if `kind`, `name`, `variant` and `value` are. */
struct fact {
    unsigned kind;      /* the check's own classes, in the order of its findings */
    struct str name;    /* one of the same kind and name on the other side is what it became */
    struct str variant; /* among several of those, one of the same variant is preferred */
    struct str value;   /* in a spelling fit to compare */

    struct str text; /* for a reader */
    struct str member;
    struct line_span lines;
};

/* One of the two is NULL for a fact that was added or removed. */
struct fact_change {
    const struct fact *old, *new;
};

/* Zeroed, it is empty. */
struct facts {
    struct fact_list {
        struct fact *items;
        size_t len, cap;
        size_t path_bytes;
    } sides[SIDE_COUNT];
    struct str overflow; /* the member at which a side became full, if one did */
    VEC(struct fact_change) changes;
};

/* False, and nothing is added, once the side holds more than an honest wheel declares. */
bool facts_add(struct facts *facts, enum side side, struct fact fact);

/* Fills in `changes`, sorted by kind and name, and gives a finding if a side became full. */
void facts_compare(struct facts *facts, struct review *review);

/* Drops each change in which a value only moved, to another name or variant. */
void facts_ignore_moves(struct facts *facts);

void facts_release(struct facts *facts);

/* The fact that a change goes by: the new one, or else the old one. */
static inline const struct fact *fact_of(struct fact_change change)
{
    return change.new ? change.new : change.old;
}

/* "added", "removed" or "changed". */
const char *fact_change_verb(struct fact_change change);

/* A finding with the change's member, lines and texts, and with its name as the subject. */
struct finding fact_finding(enum finding_id id, struct fact_change change);

/* Adds a finding that reads "LABEL: OLD → NEW", "NEW (added)" or "OLD (removed)". */
void review_add_transition(struct review *review, struct finding finding, struct str label);

#endif
