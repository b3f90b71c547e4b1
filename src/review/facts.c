#include "review/facts.h"

/* Each fact may become a finding, which has its own copy of the member's path. */
enum {
    MOST_FACTS = 100000,
    MOST_PATH_BYTES = 32 << 20,
};

/* How much of two facts is compared. */
enum likeness {
    SAME_NAME,
    SAME_VARIANT,
    SAME_VALUE,
};

bool facts_add(struct facts *facts, enum side side, struct fact fact)
{
    facts->sides[side].path_bytes += fact.member.len;
    if (facts->sides[side].len == MOST_FACTS || facts->sides[side].path_bytes > MOST_PATH_BYTES) {
        facts->overflow = fact.member;
        return false;
    }
    VEC_PUSH(&facts->sides[side], fact);
    return true;
}

static int compare_as_far_as(const struct fact *a, const struct fact *b, enum likeness likeness)
{
    int order = a->kind != b->kind ? COMPARE(a->kind, b->kind) : str_cmp(a->name, b->name);
    if (!order && likeness >= SAME_VARIANT)
        order = str_cmp(a->variant, b->variant);
    if (!order && likeness >= SAME_VALUE)
        order = str_cmp(a->value, b->value);
    return order;
}

static int compare_facts(const void *left, const void *right)
{
    const struct fact *a = left, *b = right;
    const int orders[] = {
        compare_as_far_as(a, b, SAME_VALUE),
        str_cmp(a->member, b->member),
        COMPARE(a->lines.first, b->lines.first),
        str_cmp(a->text, b->text),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i])
            return orders[i];
    return 0;
}

static int compare_changes(const void *a, const void *b)
{
    return compare_facts(fact_of(*(const struct fact_change *)a),
                         fact_of(*(const struct fact_change *)b));
}

/* The facts of a side that have no counterpart yet, in order. */
struct unmatched {
    const struct fact **items;
    size_t len, cap;
};

static struct unmatched distinct_facts(struct fact_list *list)
{
    struct unmatched result = {0};
    VEC_SORT(list, compare_facts);
    for (size_t i = 0; i < list->len; i++)
        if (!i || compare_as_far_as(&list->items[i - 1], &list->items[i], SAME_VALUE))
            VEC_PUSH(&result, &list->items[i]);
    return result;
}

/* Takes those that are alike out of both lists. Unless they are the same, each two are a change. */
static void match(struct facts *facts, struct unmatched *old, struct unmatched *new,
                  enum likeness likeness)
{
    size_t i = 0, j = 0, old_left = 0, new_left = 0;
    while (i < old->len || j < new->len) {
        int order = i < old->len && j < new->len
                        ? compare_as_far_as(old->items[i], new->items[j], likeness)
                        : COMPARE(i == old->len, j == new->len);
        if (order < 0)
            old->items[old_left++] = old->items[i];
        else if (order > 0)
            new->items[new_left++] = new->items[j];
        else if (likeness != SAME_VALUE)
            VEC_PUSH(&facts->changes, (struct fact_change){old->items[i], new->items[j]});
        i += order <= 0;
        j += order >= 0;
    }
    old->len = old_left;
    new->len = new_left;
}

void facts_compare(struct facts *facts, struct review *review)
{
    struct unmatched old = distinct_facts(&facts->sides[OLD]);
    struct unmatched new = distinct_facts(&facts->sides[NEW]);
    match(facts, &old, &new, SAME_VALUE);
    match(facts, &old, &new, SAME_VARIANT);
    match(facts, &old, &new, SAME_NAME);
    for (size_t i = 0; i < old.len; i++)
        VEC_PUSH(&facts->changes, (struct fact_change){.old = old.items[i]});
    for (size_t i = 0; i < new.len; i++)
        VEC_PUSH(&facts->changes, (struct fact_change){.new = new.items[i]});
    VEC_SORT(&facts->changes, compare_changes);
    VEC_RELEASE(&old);
    VEC_RELEASE(&new);
    if (facts->overflow.ptr)
        review_add(review, (struct finding){FINDING_NOT_COMPARED, .member = facts->overflow},
                   "%.*s: too many entries to review them all", STR_ARG(facts->overflow));
}

void facts_ignore_moves(struct facts *facts)
{
    struct map values[SIDE_COUNT] = {0};
    for (enum side side = 0; side < SIDE_COUNT && facts->changes.len; side++)
        for (size_t i = 0; i < facts->sides[side].len; i++)
            map_put(&values[side], facts->sides[side].items[i].value, 0);
    size_t kept = 0;
    for (size_t i = 0; i < facts->changes.len; i++) {
        struct fact_change change = facts->changes.items[i];
        const struct map *others = &values[change.new ? OLD : NEW];
        bool moved = change.old && change.new ? str_eq(change.old->value, change.new->value)
                                              : map_get(others, fact_of(change)->value) != NULL;
        if (!moved)
            facts->changes.items[kept++] = change;
    }
    facts->changes.len = kept;
    map_release(&values[OLD]);
    map_release(&values[NEW]);
}

void facts_release(struct facts *facts)
{
    VEC_RELEASE(&facts->sides[OLD]);
    VEC_RELEASE(&facts->sides[NEW]);
    VEC_RELEASE(&facts->changes);
}

const char *fact_change_verb(struct fact_change change)
{
    return !change.old ? "added" : !change.new ? "removed" : "changed";
}

struct finding fact_finding(enum finding_id id, struct fact_change change)
{
    const struct fact none = {0};
    const struct fact *old = change.old ? change.old : &none;
    const struct fact *new = change.new ? change.new : &none;
    return (struct finding){
        .id = id,
        .member = fact_of(change)->member,
        .subject = fact_of(change)->name,
        .old = old->text,
        .new = new->text,
        .old_lines = old->lines,
        .new_lines = new->lines,
    };
}

void review_add_transition(struct review *review, struct finding finding, struct str label)
{
    const char *colon = label.len ? ": " : "";
    if (finding.old.ptr && finding.new.ptr)
        review_add(review, finding, "%.*s%s%.*s → %.*s", STR_ARG(label), colon,
                   STR_ARG(finding.old), STR_ARG(finding.new));
    else if (finding.new.ptr)
        review_add(review, finding, "%.*s%s%.*s%s", STR_ARG(label), colon, STR_ARG(finding.new),
                   review->old ? " (added)" : "");
    else
        review_add(review, finding, "%.*s%s%.*s (removed)", STR_ARG(label), colon,
                   STR_ARG(finding.old));
}
