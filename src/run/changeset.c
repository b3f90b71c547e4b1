#include "run/changeset.h"

#include "git/repo/tree.h"
#include "parse/wheel_name.h"
#include "render/matrix.h"
#include "render/reader/findings.h"
#include "run/accept.h"
#include "run/complain.h"
#include "run/siblings.h"

struct selected {
    struct wheel_change change;
    size_t place, order;
};

struct selection {
    VEC(struct selected) list;
};

static void pair(const struct changeset *set, struct wheel_changes *paired)
{
    if (!set->is_paired)
        wheel_changes_pair(set->listed, paired);
    for (size_t i = 0; set->is_paired && i < set->listed->list.len; i++)
        VEC_PUSH(&paired->list, set->listed->list.items[i]);
    if (set->whole && wheel_changes_have_addition(paired))
        wheel_changes_pair_with_kept(paired, set->whole, set->tree);
}

static bool is_of_project(const struct git_file *file, const char *project)
{
    return file->mode && project_compare(wheel_path_project(file->path), str_from(project)) == 0;
}

static bool is_chosen(const struct changeset *set, const struct wheel_change *change)
{
    return (!set->paths || map_get(set->paths, change->old.path) ||
            map_get(set->paths, change->new.path)) &&
           (!set->project || is_of_project(&change->old, set->project) ||
            is_of_project(&change->new, set->project));
}

static size_t place_of(const struct map *places, const struct git_file *file)
{
    const size_t *place = file->mode ? map_get(places, file->path) : NULL;
    return place ? *place : SIZE_MAX;
}

static int by_place(const void *left, const void *right)
{
    const struct selected *a = left, *b = right;
    return a->place != b->place ? COMPARE(a->place, b->place) : COMPARE(a->order, b->order);
}

static struct selection select_changes(const struct changeset *set,
                                       const struct wheel_changes *paired)
{
    struct map old_places = {0}, new_places = {0};
    for (size_t i = 0; i < set->listed->list.len; i++) {
        const struct wheel_change *change = &set->listed->list.items[i];
        if (change->old.mode && !change->copied)
            map_put(&old_places, change->old.path, i);
        if (change->new.mode)
            map_put(&new_places, change->new.path, i);
    }
    struct selection selection = {0};
    for (size_t i = 0; i < paired->list.len; i++) {
        struct wheel_change change = paired->list.items[i];
        size_t of_old = change.copied ? SIZE_MAX : place_of(&old_places, &change.old);
        size_t place = min_size(of_old, place_of(&new_places, &change.new));
        if (is_chosen(set, &change))
            VEC_PUSH(&selection.list, (struct selected){change, place, i});
    }
    if (set->in_listed_order)
        VEC_SORT(&selection.list, by_place);
    map_release(&old_places);
    map_release(&new_places);
    return selection;
}

static void load_attributes(struct git_attributes *attributes, const struct run *run,
                            const struct selection *selection)
{
    *attributes = (struct git_attributes){0};
    /* Only a repository's own config has this key, and outside one there is no git to wait for. */
    if (!git_config_find(&run->config, "core.repositoryformatversion"))
        return;
    VEC(struct str) paths = {0};
    for (size_t i = 0; i < selection->list.len; i++)
        VEC_PUSH(&paths, wheel_change_path(&selection->list.items[i].change));
    git_attributes_load(attributes, paths.items, paths.len);
    VEC_RELEASE(&paths);
}

static bool has_sibling(const struct selection *selection, size_t index)
{
    const struct selected *all = selection->list.items;
    for (size_t i = 0; i < selection->list.len; i++)
        if (i != index && wheels_are_siblings(all[i].change.new.path, all[index].change.new.path))
            return true;
    return false;
}

/* The result borrows from `given`, if that is this side, and else from `loaded`. */
static struct wheel_input load_side(const struct changeset *set, const struct git_file *side,
                                    const struct git_file *given_side,
                                    const struct loaded_wheel *given, struct loaded_wheel *loaded)
{
    *loaded = (struct loaded_wheel){0};
    if (git_file_matches(side, given_side))
        return given->input;
    loaded_wheel_from_git(loaded, side);
    str_eat(&loaded->input.path, set->cut);
    return loaded->input;
}

static void compare_one(const struct changeset *set, struct run *run,
                        const struct git_attributes *attributes, const struct selection *selection,
                        size_t index, struct reports *reports)
{
    const struct wheel_change *change = &selection->list.items[index].change;
    struct str path = wheel_change_path(change);
    complain_about(path);
    struct settings settings = run_settings(run, attributes, path);
    /* Only hunks show that two platforms make the same change but for line endings. */
    if (settings.render.detail == DETAIL_STAT && settings.render.format != FORMAT_JSON)
        settings.compare.keep.hunks |= has_sibling(selection, index);
    settings.compare.keep.roles |= set->table_from && selection->list.len >= set->table_from &&
                                   settings.render.format != FORMAT_PATCH &&
                                   settings.render.format != FORMAT_NUMSTAT;

    struct loaded_wheel loaded[2];
    progress_show(&run->progress, path, 0, index, selection->list.len);
    struct wheel_input old =
        load_side(set, &change->old, &set->given.old, set->given_old, &loaded[0]);
    struct wheel_input new =
        load_side(set, &change->new, &set->given.new, set->given_new, &loaded[1]);
    progress_show(&run->progress, path, old.bytes.len + new.bytes.len, index, selection->list.len);
    struct wheel_report report;
    compare_wheels(&report, &old, &new, &settings.compare);
    if (change->copied)
        wheel_report_add_note(&report, "compared with %.*s, which is still there",
                              STR_ARG(old.path));
    loaded_wheel_release(&loaded[0]);
    loaded_wheel_release(&loaded[1]);

    VEC_PUSH(&reports->wheels, report);
    VEC_PUSH(&reports->options, settings.render);
    VEC_PUSH(&reports->places, selection->list.items[index].place);
}

static void check_together(const struct changeset *set, struct run *run,
                           const struct selection *selection, struct wheel_report *wheels)
{
    VEC(struct sibling) reported = {0};
    for (size_t i = 0; i < selection->list.len; i++)
        VEC_PUSH(&reported, (struct sibling){&selection->list.items[i].change.new, &wheels[i]});
    siblings_check(reported.items, reported.len, set->whole, run, set->memo);
    for (size_t i = 0; i < selection->list.len; i++)
        VEC_RELEASE(&wheels[i].sources);
    VEC_RELEASE(&reported);
}

/* Of a wheel that cannot be read, nobody can say that it left the members alone. */
static bool touches_wanted_member(const struct wheel_report *wheel)
{
    for (size_t i = 0; i < wheel->member_count; i++)
        if (!wheel->members[i].filtered)
            return true;
    return wheel->status == WHEEL_UNREADABLE;
}

static void drop_untouched(struct reports *reports, size_t first)
{
    size_t kept = first;
    for (size_t i = first; i < reports->wheels.len; i++) {
        if (!touches_wanted_member(&reports->wheels.items[i])) {
            wheel_report_release(&reports->wheels.items[i]);
            continue;
        }
        findings_mark_filtered(&reports->wheels.items[i]);
        reports->wheels.items[kept] = reports->wheels.items[i];
        reports->options.items[kept] = reports->options.items[i];
        reports->places.items[kept++] = reports->places.items[i];
    }
    reports->wheels.len = reports->options.len = reports->places.len = kept;
}

static void judge(struct run *run, struct wheel_report *wheel)
{
    for (size_t i = 0; i < wheel->findings.len; i++)
        run_accept(run, &wheel->findings.items[i], wheel_report_side(wheel)->path);
    run_judge(run, wheel);
}

void changeset_run(const struct changeset *set, struct run *run, struct reports *reports)
{
    struct wheel_changes paired = {0};
    pair(set, &paired);
    struct selection selection = select_changes(set, &paired);

    struct git_attributes attributes;
    load_attributes(&attributes, run, &selection);
    size_t first = reports->wheels.len, count = selection.list.len;
    for (size_t i = 0; i < count; i++)
        compare_one(set, run, &attributes, &selection, i, reports);
    if (count) {
        check_together(set, run, &selection, reports->wheels.items + first);
        matrix_mark_shared(reports->wheels.items + first, reports->options.items + first, count);
    }
    progress_erase(&run->progress);

    if (set->only_touched)
        drop_untouched(reports, first);
    for (size_t i = first; i < reports->wheels.len; i++)
        judge(run, &reports->wheels.items[i]);
    if (count)
        findings_mark_repeated(reports->wheels.items + first, reports->wheels.len - first);
    git_attributes_release(&attributes);
    VEC_RELEASE(&selection.list);
    wheel_changes_release(&paired);
}
