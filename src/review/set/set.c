#include "review/set/set.h"

#include "parse/text.h"
#include "parse/version.h"

static int by_project(const void *left, const void *right)
{
    const struct wheel_summary *a = ((const struct set_wheel *)left)->summary;
    const struct wheel_summary *b = ((const struct set_wheel *)right)->summary;
    int order = str_cmp(a->project, b->project);
    if (!order)
        order = version_compare(b->side.version, a->side.version);
    return order ? order : str_cmp(a->side.path, b->side.path);
}

static void name_targets(struct wheel_set *set)
{
    struct reach *all = arena_array(&set->arena, set->wheel_count, sizeof *all);
    for (size_t i = 0; i < set->wheel_count; i++)
        all[i] = set->wheels[i].summary->reach;
    targets_of(&set->targets, all, set->wheel_count, &set->arena);
    if (set->before && set->before != set)
        targets_add_lost(&set->targets, &set->before->targets);
}

static void add_wheel(struct wheel_set *set, struct set_wheel *wheel)
{
    const struct wheel_summary *summary = wheel->summary;
    size_t count = set->targets.len;
    wheel->fit = arena_array(&set->arena, count, sizeof *wheel->fit);
    for (size_t i = 0; i < count; i++)
        wheel->fit[i] = reach_fit(&summary->reach, &set->targets.items[i]) & summary->versions;
    wheel->project = &set->projects[*map_put(&set->by_name, summary->project, set->project_count)];
    if (!wheel->project->wheels)
        set->projects[set->project_count++] = (struct set_project){
            .name = summary->project,
            .wheels = wheel,
            .is_wanted = arena_array(&set->arena, count, sizeof(bool)),
            .is_unmet = arena_array(&set->arena, count, sizeof(bool)),
        };
    wheel->project->end = wheel + 1;
}

bool set_judge(struct wheel_set *set, const struct set_input *input, const struct wheel_set *before)
{
    *set = (struct wheel_set){*input, before, .wheel_count = input->wheel_count};
    set->wheels = arena_array(&set->arena, set->wheel_count, sizeof *set->wheels);
    set->projects = arena_array(&set->arena, set->wheel_count, sizeof *set->projects);
    for (size_t i = 0; i < set->wheel_count; i++)
        set->wheels[i].summary = input->wheels[i];
    sort_array(set->wheels, set->wheel_count, sizeof *set->wheels, by_project);
    name_targets(set);
    if (set->targets.len > MOST_TARGETS) {
        set->targets.len = set->wheel_count = 0;
        return false;
    }
    for (size_t i = 0; i < set->wheel_count; i++)
        add_wheel(set, &set->wheels[i]);
    set_check_requirements(set);
    if (set->steps > MOST_STEPS) {
        set->problems.len = 0;
        return false;
    }
    set_check_gaps(set);
    set_check_collisions(set);
    set_check_locks(set);
    return true;
}

void set_release(struct wheel_set *set)
{
    for (size_t i = 0; i < set->project_count; i++) {
        VEC_RELEASE(&set->projects[i].needs);
        VEC_RELEASE(&set->projects[i].needed_by);
    }
    VEC_RELEASE(&set->targets);
    VEC_RELEASE(&set->problems);
    VEC_RELEASE(&set->locks);
    map_release(&set->by_name);
    arena_release(&set->arena);
}

struct set_project *set_project(const struct wheel_set *set, struct str name)
{
    const size_t *index = map_get(&set->by_name, name);
    return index ? &set->projects[*index] : NULL;
}

const struct set_wheel *project_wheel_for(const struct set_project *project, size_t target)
{
    for (const struct set_wheel *wheel = project->wheels; wheel < project->end; wheel++)
        if (wheel->fit[target])
            return wheel;
    return NULL;
}

static bool is_not_alpha(int c)
{
    return !ascii_is_alpha(c);
}

/* "py3", "3.12", "macos-arm64" or "shared"; but not "1.0" or "server". */
static bool names_targets(struct str name)
{
    static const char words[] =
        "py python cp cpython pp pypy graalpy abi t m shared common any all none pure purelib "
        "platlib noarch generic universal native platform platforms linux manylinux musllinux musl "
        "glibc gnu alpine debian ubuntu unknown unix posix win windows pc msvc mac macos macosx "
        "osx darwin apple silicon ios iphoneos iphonesimulator android freebsd emscripten pyodide "
        "wasm x i amd intel arm armv armhf aarch l ppc le s riscv loongarch bit";
    if (str_starts(name, STR("3.")) || str_is(name, "2.7") ||
        (name.len <= 3 && str_starts(name, STR("3"))))
        name = str_skip(name, 1);
    else if (name.len < 2 || is_not_alpha(name.ptr[0]))
        return false;
    for (text_take_while(&name, is_not_alpha); name.len; text_take_while(&name, is_not_alpha))
        if (!text_is_listed(text_take_while(&name, ascii_is_alpha), words))
            return false;
    return true;
}

struct str set_folder_of(struct str wheel_path)
{
    struct str folder = str_dirname(wheel_path);
    while (names_targets(str_basename(folder)))
        folder = str_dirname(folder);
    return folder;
}
