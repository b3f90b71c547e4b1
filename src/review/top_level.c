/* The names that the wheel takes in site-packages, where it can overwrite any other project. */
#include "review/facts.h"

/* What the member can be imported under, or the folder of another project's record. Or empty. */
static struct str top_level_name(const struct member *member)
{
    struct str rest = member->in_dist_info ? STR_NONE : member->place.import_path;
    struct str first = name_as_stored(path_take_name(&rest));
    if (!rest.len)
        return module_name_of(first);
    /* Python reads a module's bytecode from here, whichever project the module is of. */
    if (str_is(first, "__pycache__"))
        return module_name_of(rest);
    bool is_package = str_find_byte(first, '.') == STR_NOT_FOUND;
    return is_package || is_info_folder(first) ? first : STR_NONE;
}

static void collect(struct facts *facts, enum side side, const struct wheel *wheel)
{
    struct str previous = STR_NONE;
    for (size_t i = 0; wheel && i < wheel->member_count; i++) {
        struct str name = top_level_name(&wheel->members[i]);
        if (name.len && !str_eq(name, previous))
            facts_add(facts, side,
                      (struct fact){.name = name, .text = name, .member = wheel->members[i].path});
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
