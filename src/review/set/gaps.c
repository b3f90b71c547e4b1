/* Projects that are wanted on a target and have no wheel for it. */
#include "review/set/set.h"

/* Whether some extra of `asker`, asked for or not, may need `name` on the target. */
static bool may_need(const struct set_project *asker, struct str name, const struct target *target)
{
    for (const struct set_wheel *wheel = asker->wheels; wheel < asker->end; wheel++) {
        for (size_t i = 0; i < wheel->summary->requirement_count; i++) {
            const struct requirement *requirement = &wheel->summary->requirements[i];
            if (str_eq(requirement->name, name) &&
                target_evaluate(target, target->interpreter.versions, requirement->marker,
                                STR_NONE) != TRUTH_NO)
                return true;
        }
    }
    return false;
}

/*
 * A project that nothing needs may be there for an extra that the user asks for, as uvloop is for
 * uvicorn[standard]. If so, it is not wanted where that extra's markers leave it out.
 */
static void spare_for_extra(const struct wheel_set *set, struct set_project *project,
                            const struct set_project *asker)
{
    const struct target *targets = set->targets.items;
    bool explains = false;
    for (size_t i = 0; i < set->targets.len && !explains; i++)
        explains = project_wheel_for(project, i) && may_need(asker, project->name, &targets[i]);
    for (size_t i = 0; i < set->targets.len && explains; i++)
        if (!project_wheel_for(project, i) && !may_need(asker, project->name, &targets[i]))
            project->is_wanted[i] = false;
}

static void spare_for_extras(const struct wheel_set *set, const struct set_project *asker)
{
    struct map seen = {0};
    for (const struct set_wheel *wheel = asker->wheels; wheel < asker->end; wheel++) {
        for (size_t i = 0; i < wheel->summary->requirement_count; i++) {
            struct set_project *project = set_project(set, wheel->summary->requirements[i].name);
            if (project && project != asker && !project->needed_by.len &&
                !(*map_put(&seen, project->name, 0))++)
                spare_for_extra(set, project, asker);
        }
    }
    map_release(&seen);
}

static const struct set_wheel *tagged_for(const struct set_project *project,
                                          const struct target *target)
{
    for (const struct set_wheel *wheel = project->wheels; wheel < project->end; wheel++)
        if (reach_fit(&wheel->summary->reach, target))
            return wheel;
    return NULL;
}

static void add_gap(struct wheel_set *set, const struct set_project *project, size_t index)
{
    const struct target *target = &set->targets.items[index];
    const struct set_wheel *tagged = tagged_for(project, target);
    bool is_change = set->before && set->before != set;
    const struct set_project *old = is_change ? set_project(set->before, project->name) : NULL;
    bool had_one = old && tagged_for(old, target);
    /* On a lost target only a lost wheel counts. An unmet requirement has told of Requires-Python.
     */
    if (tagged ? project->is_unmet[index] || target->is_lost : target->is_lost && !had_one)
        return;
    struct problem problem = {
        .finding = {FINDING_PLATFORM_GAP, .subject = project->name,
                    .wheel = (tagged ? tagged : project->wheels)->summary->side.path},
        .key = project->name,
        .target = target,
    };
    problem.finding.message = arena_printf(&set->arena, "%.*s %s", STR_ARG(project->name),
                                           had_one && !tagged ? "lost its wheel" : "has no wheel");
    if (tagged)
        problem.ending = arena_printf(&set->arena, "; %.*s needs Python %.*s",
                                      STR_ARG(tagged->summary->side.version),
                                      STR_ARG(tagged->summary->requires_python));
    VEC_PUSH(&set->problems, problem);
}

static void add_missing(struct wheel_set *set, const struct missing_wheel *missing)
{
    struct str message = arena_printf(&set->arena, "%.*s lists %.*s, which is not there",
                                      STR_ARG(missing->manifest), STR_ARG(missing->path));
    struct str project = project_normalise(wheel_path_project(missing->path), &set->arena);
    VEC_PUSH(&set->problems, (struct problem){{FINDING_PLATFORM_GAP, .subject = project,
                                               .message = message, .wheel = missing->path},
                                              .key = message});
}

void set_check_gaps(struct wheel_set *set)
{
    struct set_project *end = set->projects + set->project_count;
    for (const struct set_project *project = set->projects; project < end; project++)
        spare_for_extras(set, project);
    for (const struct set_project *project = set->projects; project < end; project++)
        for (size_t i = 0; i < set->targets.len; i++)
            if (project->is_wanted[i] && !project_wheel_for(project, i))
                add_gap(set, project, i);
    for (size_t i = 0; i < set->input.missing_count; i++)
        add_missing(set, &set->input.missing[i]);
}
