/* What the wheel asks pip to install beside it, and which Pythons it accepts. */
#include "base/utf8.h"
#include "parse/entry_points.h"
#include "parse/requirement.h"
#include "parse/wheel_name.h"
#include "review/dist_info.h"

enum dependency_kind {
    REQUIRED,
    EXTRA, /* itself, as Provides-Extra declares it */
    ONLY_FOR_EXTRA,
};

/* An added wheel with more lists them on one line. */
enum {
    FEW_DEPENDENCIES = 5
};

static bool add_requirement(struct review *review, struct facts *facts, enum side side,
                            struct fact fact)
{
    struct arena drafts = {0}, *arena = &review->scratch;
    struct requirement requirement;
    bool valid = requirement_parse(fact.text, &requirement, &drafts);
    fact.kind =
        requirement.marker && marker_needs_extra(requirement.marker) ? ONLY_FOR_EXTRA : REQUIRED;
    fact.name = arena_str(arena, requirement.name);
    fact.variant = arena_str(arena, requirement.condition);
    fact.value = arena_str(arena, requirement.canonical);
    fact.text = arena_str(arena, requirement.text);
    arena_release(&drafts);
    if (!facts_add(facts, side, fact))
        return false;
    struct finding finding = {FINDING_DIST_INFO_INVALID, fact.member, fact.name, .new = fact.text,
                              .new_lines = fact.lines};
    if (!valid && side == NEW)
        review_add(review, finding, "pip refuses the requirement '%.*s'", STR_ARG(fact.text));
    return true;
}

/* A line under "[extra:marker]", as a requirement. */
static struct str with_section_marker(struct str line, struct str section, struct arena *arena)
{
    struct str extra, marker;
    str_cut(section, ':', &extra, &marker);
    if (extra.len && marker.len)
        return arena_printf(arena, "%.*s ; (%.*s) and extra == \"%.*s\"", STR_ARG(line),
                            STR_ARG(marker), STR_ARG(extra));
    if (extra.len)
        return arena_printf(arena, "%.*s ; extra == \"%.*s\"", STR_ARG(line), STR_ARG(extra));
    return marker.len ? arena_printf(arena, "%.*s ; %.*s", STR_ARG(line), STR_ARG(marker)) : line;
}

/* pip falls back on this file of the egg format when METADATA has no Requires-Dist. */
static void collect_egg_requirements(struct review *review, struct facts *facts, enum side side)
{
    /* A section's name is copied for each of its lines. Cut short, it is no longer a marker. */
    enum {
        LONGEST_SECTION = 500
    };
    struct info_file file = info_file_read(review, side, "requires.txt");
    if (side == NEW && file.path.ptr && !file.text.ptr)
        review_add_too_large(review, file.path);
    struct finding finding = {FINDING_DIST_INFO_INVALID, file.path, STR("requires.txt")};
    if (side == NEW && !utf8_is_valid(file.text))
        review_add(review, finding, "requires.txt is not UTF-8");
    struct sections sections = sections_of(file.text);
    for (struct str line; sections_next_line(&sections, &line);) {
        struct str section = sections.name.len > LONGEST_SECTION ? STR(":...") : sections.name;
        struct fact fact = {
            .text = with_section_marker(line, section, &review->scratch),
            .member = file.path,
            .lines = {sections.lines.number, sections.lines.number},
        };
        if (!add_requirement(review, facts, side, fact))
            return;
    }
}

static void collect_requirements(struct review *review, struct facts *facts, enum side side)
{
    struct info_file metadata = info_file_read(review, side, "METADATA");
    struct headers headers = headers_of(metadata.text);
    for (struct header field; headers_next_named(&headers, "Requires-Dist", &field);)
        if (!add_requirement(review, facts, side, info_file_fact(metadata, field)))
            return;
    if (!facts->sides[side].len)
        collect_egg_requirements(review, facts, side);
}

/* The extras that a side's requirements name. */
static struct map extras_in_use(const struct fact_list *requirements)
{
    const struct str lead = STR("extra == \"");
    struct map names = {0};
    for (size_t i = 0; i < requirements->len; i++) {
        struct str rest = requirements->items[i].variant, name;
        for (size_t at; (at = str_find(rest, lead)) != STR_NOT_FOUND; map_put(&names, name, 0))
            str_cut(str_skip(rest, at + lead.len), '"', &name, &rest);
    }
    return names;
}

/*
 * pip skips the requirements of an extra that is not declared. Where both sides have some, the
 * declaration alone decides.
 */
static void collect_extras(struct review *review, struct facts *facts)
{
    struct map used[] = {extras_in_use(&facts->sides[OLD]), extras_in_use(&facts->sides[NEW])};
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct info_file metadata = info_file_read(review, side, "METADATA");
        struct headers headers = headers_of(metadata.text);
        for (struct header field; headers_next_named(&headers, "Provides-Extra", &field);) {
            struct fact fact = info_file_fact(metadata, field);
            struct str name = project_normalise(fact.text, &review->scratch);
            if (!map_get(&used[OLD], name) || !map_get(&used[NEW], name))
                continue;
            fact.kind = EXTRA;
            fact.name = fact.value = fact.text =
                arena_printf(&review->scratch, "[%.*s]", STR_ARG(name));
            if (!facts_add(facts, side, fact))
                break;
        }
    }
    map_release(&used[OLD]);
    map_release(&used[NEW]);
}

/* What only extras bring takes one line, where signs tell what came and went if that is mixed. */
static void list_for_extras(struct review *review, struct finding *finding, bool mixed)
{
    const char *sign = !mixed ? "" : !finding->old.ptr ? "+" : !finding->new.ptr ? "-" : "";
    finding->group = STR("for extras");
    finding->label = arena_printf(&review->scratch, "%s%.*s", sign, STR_ARG(finding->subject));
    finding->listed_under = mixed ? FINDING_DEPENDENCY_CHANGED : finding->id;
}

static enum finding_id id_of(struct fact_change change)
{
    return !change.old   ? FINDING_DEPENDENCY_ADDED
           : !change.new ? FINDING_DEPENDENCY_REMOVED
                         : FINDING_DEPENDENCY_CHANGED;
}

/* How many changes there are of each sort. */
struct tally {
    size_t required;
    unsigned extra_ids; /* a bit for each of the three */
};

static void report_dependency(struct review *review, struct fact_change change, struct tally tally)
{
    const struct fact *fact = fact_of(change);
    struct requirement requirement;
    bool valid = requirement_parse(fact->text, &requirement, &review->scratch);
    const char *remark = valid ? "" : " (not a valid requirement)";
    if (requirement.url.len && change.new) {
        review_add(review, fact_finding(FINDING_DEPENDENCY_URL, change), "%.*s%s",
                   STR_ARG(fact->text), remark);
        return;
    }
    struct finding finding = fact_finding(id_of(change), change);
    if (fact->kind != REQUIRED)
        list_for_extras(review, &finding, tally.extra_ids & (tally.extra_ids - 1));
    else if (!review->old && tally.required > FEW_DEPENDENCIES && valid)
        finding.group = STR("required");
    if (fact->kind == EXTRA)
        review_add(review, finding, "the extra %.*s (%s declared)", STR_ARG(finding.subject),
                   change.new ? "now" : "no longer");
    else if (change.old && change.new)
        review_add(review, finding, "%.*s → %.*s%s", STR_ARG(finding.old), STR_ARG(finding.new),
                   remark);
    else
        review_add(review, finding, "%.*s%s", STR_ARG(fact->text), remark);
}

static void check_requirements(struct review *review)
{
    struct facts facts = {0};
    for (enum side side = 0; side < SIDE_COUNT; side++)
        collect_requirements(review, &facts, side);
    collect_extras(review, &facts);
    facts_compare(&facts, review);
    struct tally tally = {0};
    for (size_t i = 0; i < facts.changes.len; i++) {
        struct fact_change change = facts.changes.items[i];
        if (fact_of(change)->kind == REQUIRED)
            tally.required++;
        else
            tally.extra_ids |= 1U << (id_of(change) - FINDING_DEPENDENCY_ADDED);
    }
    for (size_t i = 0; i < facts.changes.len; i++)
        if (fact_of(facts.changes.items[i])->text.len)
            report_dependency(review, facts.changes.items[i], tally);
    facts_release(&facts);
}

static void check_python(struct review *review)
{
    struct fact facts[SIDE_COUNT];
    bool valid = true;
    for (enum side side = 0; side < SIDE_COUNT; side++) {
        struct info_file metadata = info_file_read(review, side, "METADATA");
        facts[side] = info_file_fact(metadata, headers_first(metadata.text, "Requires-Python"));
        facts[side].name = STR("Python");
        struct specifiers set;
        valid = specifiers_parse(facts[side].text, &set, &review->scratch);
        if (valid)
            facts[side].value = specifiers_canonical(set, &review->scratch);
    }
    struct fact_change change = {facts[OLD].value.len ? &facts[OLD] : NULL,
                                 facts[NEW].value.len ? &facts[NEW] : NULL};
    if (!str_eq(facts[OLD].value, facts[NEW].value))
        review_add_transition(review, fact_finding(FINDING_PYTHON_REQUIRES, change),
                              valid ? STR_NONE : STR("not valid, so pip ignores it"));
}

static void conclude(void *state, struct review *review)
{
    (void)state;
    if (!info_file_read(review, NEW, "METADATA").text.ptr)
        return;
    check_requirements(review);
    check_python(review);
}

const struct check check_dependencies = {.conclude = conclude};
