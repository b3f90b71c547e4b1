/* The names that the wheel takes in site-packages, where it can overwrite any other project. */
#include "review/facts.h"

static void collect(struct facts *facts, enum side side, const struct wheel *wheel)
{
    struct str previous = STR_NONE;
    for (size_t i = 0; wheel && i < wheel->member_count; i++) {
        const struct member *member = &wheel->members[i];
        struct str name =
            member->in_dist_info ? STR_NONE : top_level_name_of(member->place.import_path);
        if (name.len && !str_eq(name, previous))
            facts_add(facts, side,
                      (struct fact){.name = name, .text = name, .member = member->path});
        previous = name;
    }
}

static void conclude(void *state, struct review *review)
{
    (void)state;
    struct facts facts = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++)
        collect(&facts, side, side_wheel(review, side));
    facts_compare(&facts, review);
    for (size_t i = 0; i < facts.changes.len; i++) {
        struct finding finding = fact_finding(FINDING_TOP_LEVEL, facts.changes.items[i]);
        finding.member = STR_NONE;
        finding.group = str_from(fact_change_verb(facts.changes.items[i]));
        review_add_transition(review, finding, STR_NONE);
    }
    facts_release(&facts);
}

const struct check check_top_level = {.conclude = conclude};
