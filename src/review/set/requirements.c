/* What is installed on each target, starting from the projects that nothing asks for. */
#include "parse/text.h"
#include "review/set/set.h"

/* A wheel with one of its extras, or with none. */
struct install {
    const struct set_wheel *wheel;
    struct str extra;
};

/* One pass over one target. */
struct walk {
    struct wheel_set *set;
    size_t target;
    bool is_survey; /* it only notes who needs whom */
    VEC(struct install) queue;
    struct map extras; /* that have been queued */
    struct arena scratch;
};

static void want(struct walk *walk, struct set_project *project)
{
    if (project->is_wanted[walk->target])
        return;
    project->is_wanted[walk->target] = true;
    for (const struct set_wheel *wheel = project->wheels; wheel < project->end; wheel++)
        if (wheel->fit[walk->target])
            VEC_PUSH(&walk->queue, (struct install){wheel, STR("")});
}

static void want_extras(struct walk *walk, const struct set_wheel *wheel, struct str extras)
{
    for (struct str extra; str_next(&extras, ',', &extra);) {
        /* pip passes over one that is not declared. */
        if (!wheel->summary->extras || !text_is_listed(extra, wheel->summary->extras))
            continue;
        struct str key =
            arena_printf(&walk->scratch, "%td %.*s", wheel - walk->set->wheels, STR_ARG(extra));
        if (!(*map_put(&walk->extras, key, 0))++)
            VEC_PUSH(&walk->queue, (struct install){wheel, extra});
    }
}

static const struct set_wheel *find_wheel(const struct set_project *project,
                                          const struct requirement *requirement, size_t target,
                                          pythons versions)
{
    for (const struct set_wheel *wheel = project->wheels; wheel < project->end; wheel++)
        if ((wheel->fit[target] & versions) &&
            specifiers_admit(requirement->specifiers, wheel->summary->side.version))
            return wheel;
    return NULL;
}

/* The project's versions, each with what keeps it off the target. */
static struct str describe_stock(struct walk *walk, const struct set_project *project,
                                 pythons versions)
{
    const struct target *target = &walk->set->targets.items[walk->target];
    struct buf text = {0};
    for (const struct set_wheel *first = project->wheels, *end; first < project->end; first = end) {
        const struct wheel_summary *tagged = NULL;
        bool fits = false;
        for (end = first;
             end < project->end && str_eq(end->summary->side.version, first->summary->side.version);
             end++) {
            fits |= (end->fit[walk->target] & versions) != 0;
            if (reach_fit(&end->summary->reach, target) & versions)
                tagged = end->summary;
        }
        buf_puts(&text, text.len ? ", " : "; the set has ");
        buf_add(&text, first->summary->side.version);
        if (!tagged)
            buf_puts(&text, " (for other targets)");
        else if (!fits)
            buf_printf(&text, " (needs Python %.*s)", STR_ARG(tagged->requires_python));
    }
    struct str result = arena_str(&walk->set->arena, buf_str(&text));
    buf_release(&text);
    return result;
}

static void add_unmet(struct walk *walk, struct install asker,
                      const struct requirement *requirement, const struct set_project *needed)
{
    struct wheel_set *set = walk->set;
    const struct target *target = &set->targets.items[walk->target];
    const struct wheel_summary *wheel = asker.wheel->summary;
    /* A lost target is told by its gaps. Only a project that went with it leaves none. */
    if (target->is_lost && (needed || !set_project(set->before, requirement->name)))
        return;
    struct str text, canonical, marker;
    str_cut(requirement->text, ';', &text, &marker);
    str_cut(requirement->canonical, ';', &canonical, &marker);
    struct problem problem = {
        .finding = {FINDING_REQUIREMENT_UNMET, .subject = requirement->name,
                    .new = requirement->text, .wheel = wheel->side.path},
        .ending = needed ? describe_stock(walk, needed, asker.wheel->fit[walk->target])
                         : STR("; the set has no wheel of it"),
        .key = arena_printf(&set->arena, "%.*s needs %.*s", STR_ARG(wheel->project),
                            STR_ARG(canonical)),
        .target = target,
        .is_absence = !needed,
    };
    problem.finding.message =
        arena_printf(&set->arena, "%.*s%s%.*s%s %.*s needs %.*s", STR_ARG(wheel->project),
                     asker.extra.len ? "[" : "", STR_ARG(asker.extra), asker.extra.len ? "]" : "",
                     STR_ARG(wheel->side.version), STR_ARG(str_trim(text)));
    VEC_PUSH(&set->problems, problem);
}

static void note_need(struct set_project *project, struct set_project *needed)
{
    for (size_t i = 0; i < project->needs.len; i++)
        if (project->needs.items[i] == needed)
            return;
    if (needed != project)
        VEC_PUSH(&project->needs, needed);
}

static void follow(struct walk *walk, struct install asker, const struct requirement *requirement)
{
    const struct target *target = &walk->set->targets.items[walk->target];
    pythons versions = asker.wheel->fit[walk->target];
    enum truth truth = target_evaluate(target, versions, requirement->marker, asker.extra);
    if (truth == TRUTH_NO ||
        (asker.extra.len &&
         target_evaluate(target, versions, requirement->marker, STR("")) == TRUTH_YES))
        return;
    struct set_project *needed = set_project(walk->set, requirement->name);
    if (needed)
        want(walk, needed);
    if (needed && walk->is_survey)
        note_need(asker.wheel->project, needed);
    if (truth == TRUTH_UNKNOWN)
        return;
    const struct set_wheel *found =
        needed ? find_wheel(needed, requirement, walk->target, versions) : NULL;
    if (found) {
        want_extras(walk, found, requirement->extras);
    } else if (!walk->is_survey) {
        add_unmet(walk, asker, requirement, needed);
        if (needed)
            needed->is_unmet[walk->target] = true;
    }
}

/* With NULL `is_root`, a survey from every project. */
static void walk_target(struct wheel_set *set, size_t target, const bool *is_root)
{
    struct walk walk = {set, target, .is_survey = !is_root};
    for (size_t i = 0; i < set->project_count; i++)
        set->projects[i].is_wanted[target] = false;
    for (size_t i = 0; i < set->project_count; i++)
        if (!is_root || is_root[i])
            want(&walk, &set->projects[i]);
    for (size_t next = 0; next < walk.queue.len && set->steps <= MOST_STEPS; next++) {
        struct install install = walk.queue.items[next];
        set->steps += install.wheel->summary->requirement_count;
        for (size_t i = 0; i < install.wheel->summary->requirement_count; i++)
            follow(&walk, install, &install.wheel->summary->requirements[i]);
    }
    VEC_RELEASE(&walk.queue);
    map_release(&walk.extras);
    arena_release(&walk.scratch);
}

/* Marks all that the project at `start` leads to. False if it was marked itself. */
static bool mark_from(const struct wheel_set *set, size_t start, bool *is_marked)
{
    if (is_marked[start])
        return false;
    VEC(size_t) stack = {0};
    VEC_PUSH(&stack, start);
    is_marked[start] = true;
    while (stack.len) {
        const struct set_project *project = &set->projects[stack.items[--stack.len]];
        for (size_t i = 0; i < project->needs.len; i++) {
            size_t index = (size_t)(project->needs.items[i] - set->projects);
            if (!is_marked[index])
                VEC_PUSH(&stack, index);
            is_marked[index] = true;
        }
    }
    VEC_RELEASE(&stack);
    return true;
}

/*
 * The projects that no other needs, and one of each circle that no other needs. No candidate of the
 * first round leads to a later one, so the second, backwards, drops all that are led to.
 */
static bool *find_roots(struct wheel_set *set)
{
    size_t count = set->project_count;
    bool *is_root = arena_array(&set->arena, 3 * count, sizeof *is_root);
    for (size_t i = 0; i < count; i++)
        is_root[i] = mark_from(set, i, is_root + count);
    for (size_t i = count; i--;)
        is_root[i] = is_root[i] && mark_from(set, i, is_root + 2 * count);
    return is_root;
}

void set_check_requirements(struct wheel_set *set)
{
    for (size_t target = 0; target < set->targets.len; target++)
        walk_target(set, target, NULL);
    for (size_t i = 0; i < set->project_count; i++)
        for (size_t j = 0; j < set->projects[i].needs.len; j++)
            VEC_PUSH(&set->projects[i].needs.items[j]->needed_by, &set->projects[i]);
    const bool *is_root = find_roots(set);
    for (size_t target = 0; target < set->targets.len; target++)
        walk_target(set, target, is_root);
}
