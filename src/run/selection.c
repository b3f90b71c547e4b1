/* The first stage of changeset_run: pairing and choosing. */
#include "git/repo/tree.h"
#include "parse/wheel_name.h"
#include "run/changeset.h"

static void pair(const struct changeset *set, struct wheel_changes *paired)
{
    wheel_changes_pair(set->listed, paired);
    if (set->whole && wheel_changes_have_addition(paired))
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

size_t changeset_select(const struct changeset *set, struct wheel_changes *chosen)
{
    if (!set->is_paired)
        pair(set, chosen);
    for (size_t i = 0; set->is_paired && i < set->listed->list.len; i++)
        VEC_PUSH(&chosen->list, set->listed->list.items[i]);
    size_t count = chosen->list.len;
    chosen->list.len = 0;
    for (size_t i = 0; i < count; i++)
        if (changeset_chooses(set, &chosen->list.items[i]))
            chosen->list.items[chosen->list.len++] = chosen->list.items[i];
    return count - chosen->list.len;
}

void changeset_foresee(const struct changeset *set, struct wheel_changes *next)
{
    for (size_t i = 0; set->next && i < set->next->list.len; i++)
        if (has_project(set, &set->next->list.items[i]))
            VEC_PUSH(&next->list, set->next->list.items[i]);
}
