/* The first stage of changeset_run: pairing and choosing. */
#include "git/repo/tree.h"
#include "parse/wheel_name.h"
#include "run/changeset.h"

struct selected {
    struct wheel_change change;
    size_t place, order;
};

/* Git lists a file that became a link, or the reverse, as one change, and prints it as two. */
static void split_type_changes(struct wheel_changes *paired)
{
    struct wheel_changes split = {.arena = paired->arena};
    for (size_t i = 0; i < paired->list.len; i++) {
        struct wheel_change change = paired->list.items[i];
        if (change.old.mode && change.new.mode && (change.old.mode ^ change.new.mode) >> 12) {
            VEC_PUSH(&split.list, (struct wheel_change){.old = change.old});
            change.old = (struct git_file){0};
        }
        VEC_PUSH(&split.list, change);
    }
    VEC_RELEASE(&paired->list);
    *paired = split;
}

static void pair(const struct changeset *set, struct wheel_changes *paired)
{
    if (!set->is_paired) {
        wheel_changes_pair(set->listed, paired);
        split_type_changes(paired);
    }
    for (size_t i = 0; set->is_paired && i < set->listed->list.len; i++)
        VEC_PUSH(&paired->list, set->listed->list.items[i]);
    if (!set->is_paired && set->whole && wheel_changes_have_addition(paired))
        wheel_changes_pair_with_kept(paired, set->whole, set->tree);
}

static bool is_of_project(const struct git_file *file, const char *project)
{
    return file->mode && project_compare(wheel_path_project(file->path), str_from(project)) == 0;
}

static bool has_project(const struct changeset *set, const struct wheel_change *change)
{
    return !set->project || is_of_project(&change->old, set->project) ||
           is_of_project(&change->new, set->project);
}

bool changeset_chooses(const struct changeset *set, const struct wheel_change *change)
{
    return (!set->paths || map_get(set->paths, change->old.path) ||
            map_get(set->paths, change->new.path)) &&
           has_project(set, change);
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

struct selection selection_make(const struct changeset *set)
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
    struct wheel_changes *paired = &selection.chosen;
    pair(set, paired);
    VEC(struct selected) list = {0};
    for (size_t i = 0; i < paired->list.len; i++) {
        struct wheel_change change = paired->list.items[i];
        size_t of_old = change.copied ? SIZE_MAX : place_of(&old_places, &change.old);
        size_t place = min_size(of_old, place_of(&new_places, &change.new));
        if (changeset_chooses(set, &change))
            VEC_PUSH(&list, (struct selected){change, place, i});
    }
    if (set->in_listed_order)
        VEC_SORT(&list, by_place);
    selection.left_out = paired->list.len - list.len;
    paired->list.len = list.len;
    for (size_t i = 0; i < list.len; i++) {
        paired->list.items[i] = list.items[i].change;
        VEC_PUSH(&selection.places, list.items[i].place);
    }
    VEC_RELEASE(&list);
    map_release(&old_places);
    map_release(&new_places);
    return selection;
}

void selection_foresee(const struct changeset *set, struct wheel_changes *next)
{
    for (size_t i = 0; set->next && i < set->next->list.len; i++)
        if (has_project(set, &set->next->list.items[i]))
            VEC_PUSH(&next->list, set->next->list.items[i]);
}

void selection_release(struct selection *selection)
{
    wheel_changes_release(&selection->chosen);
    VEC_RELEASE(&selection->places);
}
