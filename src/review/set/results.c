#include "review/set/results.h"

#include "parse/terms.h"
#include "parse/version.h"

enum {
    MOST_LISTED = 8 /* targets or projects in one sentence; the rest are counted */
};

/* Releases the list. */
static struct str join_few(struct terms *terms, struct arena *arena)
{
    size_t more = terms->len > MOST_LISTED ? terms->len - MOST_LISTED : 0;
    terms->len -= more;
    struct str list = terms_join(terms, ", ", arena);
    return more ? arena_printf(arena, "%.*s and %zu more", STR_ARG(list), more) : list;
}

/* The problems of the set before the change, by key. */
struct known {
    const struct wheel_set *set;
    struct map last; /* the number of the last problem with a key, from 1 */
    size_t *earlier; /* for each problem, that of the one before it; or 0 */
    bool tells_absences;
};

/* Where some projects come from an index, one more is no news. */
static struct known known_of(const struct wheel_set *before)
{
    struct known known = {before, .tells_absences = !before || before->wheel_count};
    known.earlier = xcalloc(before ? before->problems.len : 0, sizeof *known.earlier);
    for (size_t i = 0; before && i < before->problems.len; i++) {
        size_t *last = map_put(&known.last, before->problems.items[i].key, 0);
        known.earlier[i] = *last;
        *last = i + 1;
        known.tells_absences &= !before->problems.items[i].is_absence;
    }
    return known;
}

static bool is_news(const struct known *known, const struct problem *problem)
{
    const size_t *last = map_get(&known->last, problem->key);
    for (size_t number = last ? *last : 0; number; number = known->earlier[number - 1]) {
        const struct target *old = known->set->problems.items[number - 1].target;
        if (!old || !problem->target || targets_overlap(old, problem->target))
            return false;
    }
    return !problem->is_absence || known->tells_absences;
}

/* Problems that read alike. */
struct draft {
    const struct problem *first;
    bool *holds; /* for each target */
};

/* A platform stands for all its targets, where it has several. */
static struct str list_targets(const struct targets *targets, const bool *holds,
                               struct arena *arena)
{
    struct map counts = {0}, exceptions = {0}, listed = {0};
    struct terms names = {0};
    for (size_t i = 0; i < targets->len; i++)
        ++*map_put(holds[i] ? &counts : &exceptions, targets->items[i].label.platform, 0);
    for (size_t i = 0; i < targets->len; i++) {
        const struct target_label *label = &targets->items[i].label;
        if (!holds[i])
            continue;
        if (map_get(&exceptions, label->platform) || *map_get(&counts, label->platform) == 1)
            VEC_PUSH(&names, label->name);
        else if (!(*map_put(&listed, label->platform, 0))++)
            VEC_PUSH(&names, label->platform);
    }
    map_release(&counts);
    map_release(&exceptions);
    map_release(&listed);
    return join_few(&names, arena);
}

static struct finding finish_draft(const struct wheel_set *set, struct draft draft,
                                   struct str folder, struct arena *arena)
{
    struct finding finding = draft.first->finding;
    finding.targets = arena_array(arena, set->targets.len, sizeof(struct str));
    for (size_t i = 0; i < set->targets.len; i++)
        if (draft.holds[i])
            finding.targets[finding.target_count++] =
                arena_str(arena, set->targets.items[i].label.name);
    bool names_targets = finding.target_count && (finding.id == FINDING_PLATFORM_GAP ||
                                                  finding.target_count < set->targets.len);
    struct str targets = names_targets ? list_targets(&set->targets, draft.holds, arena) : STR_NONE;
    finding.message =
        arena_printf(arena, "%.*s%s%.*s%s%.*s%.*s", STR_ARG(folder), folder.len ? ": " : "",
                     STR_ARG(finding.message), names_targets ? " for " : "", STR_ARG(targets),
                     STR_ARG(draft.first->ending));
    struct str *texts[] = {&finding.subject, &finding.old, &finding.new, &finding.group,
                           &finding.wheel};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i]->ptr)
            *texts[i] = arena_str(arena, *texts[i]);
    return finding;
}

void set_add_findings(const struct wheel_set *set, struct str folder, struct wheelhouses *houses)
{
    struct known known = known_of(set->before);
    struct map places = {0};
    struct arena scratch = {0};
    struct draft *drafts = arena_array(&scratch, set->problems.len, sizeof *drafts);
    for (size_t i = 0; i < set->problems.len; i++) {
        const struct problem *problem = &set->problems.items[i];
        if (!is_news(&known, problem))
            continue;
        struct str text = arena_printf(&scratch, "%.*s%.*s", STR_ARG(problem->finding.message),
                                       STR_ARG(problem->ending));
        struct draft *draft = &drafts[*map_put(&places, text, places.len)];
        if (!draft->first)
            *draft = (struct draft){problem, arena_array(&scratch, set->targets.len, sizeof(bool))};
        if (problem->target)
            draft->holds[problem->target - set->targets.items] = true;
    }
    for (size_t i = 0; i < places.len; i++)
        VEC_PUSH(&houses->findings, finish_draft(set, drafts[i], folder, &houses->arena));
    map_release(&places);
    arena_release(&scratch);
    map_release(&known.last);
    free(known.earlier);
}

static struct house_project describe_project(const struct wheel_set *set,
                                             const struct set_project *project,
                                             const struct wheel_side *wheels, struct arena *arena)
{
    struct house_project result = {
        project->name, arena_array(arena, set->targets.len, sizeof *result.cells),
        arena_array(arena, project->needed_by.len, sizeof(struct str)), project->needed_by.len};
    for (size_t i = 0; i < project->needed_by.len; i++)
        result.needed_by[i] = project->needed_by.items[i]->name;
    for (size_t i = 0; i < set->targets.len; i++) {
        const struct set_wheel *wheel = project_wheel_for(project, i);
        result.cells[i] =
            (struct house_cell){wheel ? &wheels[wheel - set->wheels] : NULL, project->is_wanted[i]};
    }
    return result;
}

void set_add_house(const struct wheel_set *set, struct str folder, struct wheelhouses *houses)
{
    struct arena *arena = &houses->arena;
    struct wheelhouse house = {
        arena_str(arena, folder),
        arena_array(arena, set->wheel_count, sizeof *house.wheels),
        arena_array(arena, set->project_count, sizeof *house.projects),
        arena_array(arena, set->targets.len, sizeof *house.targets),
        arena_array(arena, set->locks.len, sizeof *house.locks),
        set->wheel_count,
        set->project_count,
        set->targets.len,
        set->locks.len,
    };
    for (size_t i = 0; i < set->wheel_count; i++)
        house.wheels[i] = set->wheels[i].summary->side;
    for (size_t i = 0; i < set->project_count; i++)
        house.projects[i] = describe_project(set, &set->projects[i], house.wheels, arena);
    for (size_t i = 0; i < set->targets.len; i++) {
        struct target_label label = set->targets.items[i].label;
        house.targets[i] = (struct target_label){arena_str(arena, label.name),
                                                 arena_str(arena, label.python), label.platform};
    }
    for (size_t i = 0; i < set->locks.len; i++)
        house.locks[i] = arena_str(arena, set->locks.items[i]);
    VEC_PUSH(&houses->sets, house);
}

static bool share_target(const struct wheel_set *set, const struct set_wheel *a,
                         const struct set_wheel *b)
{
    for (size_t i = 0; i < set->targets.len; i++)
        if (a->fit[i] & b->fit[i])
            return true;
    return false;
}

static void note_other_versions(const struct wheel_set *set, const struct set_wheel *wheel,
                                struct wheel_report *report)
{
    struct terms versions = {0};
    for (const struct set_wheel *other = wheel->project->wheels; other < wheel->project->end;
         other++)
        if (share_target(set, wheel, other) &&
            version_compare(other->summary->side.version, wheel->summary->side.version) != 0)
            VEC_PUSH(&versions, other->summary->side.version);
    terms_sort_unique(&versions);
    if (versions.len)
        wheel_report_add_note(report, "a second version of %.*s: it now stands beside %s",
                              STR_ARG(wheel->project->name),
                              join_few(&versions, &report->arena).ptr);
}

static bool had_version(const struct wheel_set *set, const struct wheel_summary *wheel)
{
    const struct set_project *project = set_project(set, wheel->project);
    if (!project)
        return false;
    for (const struct set_wheel *old = project->wheels; old < project->end; old++)
        if (version_compare(old->summary->side.version, wheel->side.version) == 0)
            return true;
    return false;
}

/* A local version tells builds of one release apart: 2.1+cpu on Linux goes with 2.1 on macOS. */
static bool share_release(const struct set_wheel *a, const struct set_wheel *b)
{
    struct str x = a->summary->side.version, y = b->summary->side.version;
    return version_compare(str_head(x, str_find_byte(x, '+')),
                           str_head(y, str_find_byte(y, '+'))) == 0;
}

/*
 * The wheel of another release that a target is left with; or NULL. Only the Pythons of `wheel`
 * count, as an older Python often has to keep an older version.
 */
static const struct set_wheel *left_behind(const struct wheel_set *set,
                                           const struct set_wheel *wheel, size_t index)
{
    const struct set_project *project = wheel->project;
    const struct target *target = &set->targets.items[index];
    const struct set_wheel *kept = project_wheel_for(project, index);
    if (!kept || target->is_lost || !project->is_wanted[index] ||
        !(reach_versions(&wheel->summary->reach, &target->interpreter) & wheel->summary->versions &
          kept->fit[index]))
        return NULL;
    for (const struct set_wheel *other = project->wheels; other < project->end; other++)
        if (other->fit[index] && share_release(other, wheel))
            return NULL;
    return had_version(set->before, kept->summary) ? kept : NULL;
}

/* No finding, since the set still installs there. One note for each version that stays. */
static void note_left_behind(const struct wheel_set *set, const struct set_wheel *wheel,
                             struct wheel_report *report)
{
    struct arena scratch = {0};
    size_t count = set->targets.len;
    struct str *stays = arena_array(&scratch, count, sizeof *stays);
    bool *holds = arena_array(&scratch, count, sizeof *holds);
    struct terms versions = {0};
    for (size_t i = 0; i < count; i++) {
        const struct set_wheel *kept = left_behind(set, wheel, i);
        if (!kept)
            continue;
        stays[i] = kept->summary->side.version;
        VEC_PUSH(&versions, stays[i]);
    }
    terms_sort_unique(&versions);
    for (size_t i = 0; i < versions.len; i++) {
        for (size_t j = 0; j < count; j++)
            holds[j] = str_eq(stays[j], versions.items[i]);
        struct str targets = list_targets(&set->targets, holds, &scratch);
        wheel_report_add_note(report, "%.*s stays at %.*s for %.*s", STR_ARG(wheel->project->name),
                              STR_ARG(versions.items[i]), STR_ARG(targets));
    }
    VEC_RELEASE(&versions);
    arena_release(&scratch);
}

void set_explain_wheel(const struct wheel_set *set, struct wheel_report *report)
{
    const struct set_project *project =
        set_project(set, project_normalise(report->new.name, &report->arena));
    if (!project)
        return;
    for (const struct set_wheel *wheel = project->wheels; wheel < project->end; wheel++) {
        if (!str_eq(wheel->summary->side.path, report->new.path))
            continue;
        if (!had_version(set->before, wheel->summary))
            note_other_versions(set, wheel, report);
        if (!report->old.present || version_compare(report->old.version, report->new.version) != 0)
            note_left_behind(set, wheel, report);
    }
    struct terms askers = {0};
    for (size_t i = 0; i < project->needed_by.len && !set_project(set->before, project->name); i++)
        VEC_PUSH(&askers, project->needed_by.items[i]->name);
    if (askers.len)
        wheel_report_add_note(report, "needed by %s", join_few(&askers, &report->arena).ptr);
}
