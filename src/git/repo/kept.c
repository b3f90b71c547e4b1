/* wheel_changes_pair_with_kept: which wheel that is still there an added one succeeds. */
#include "base/map.h"
#include "git/affinity.h"
#include "git/repo/tree.h"
#include "parse/version.h"

/* A wheel that is the same at both ends of the diff. */
struct kept_wheel {
    const struct git_file *file;
    struct wheel_traits traits;
};

static int compare_releases(const struct wheel_name *a, const struct wheel_name *b)
{
    int order = version_compare(a->version, b->version);
    return order ? order : build_tag_compare(a->build, b->build);
}

static int compare_targets(const struct wheel_traits *a, const struct wheel_traits *b)
{
    int order = project_compare(a->name.project, b->name.project);
    for (unsigned i = 0; !order && i < TARGET_TRAITS; i++)
        order = str_cmp(wheel_trait(a, i), wheel_trait(b, i));
    return order;
}

static int compare_wheel_traits(const struct wheel_traits *a, const struct wheel_traits *b)
{
    int order = compare_targets(a, b);
    return order ? order : compare_releases(&a->name, &b->name);
}

static int by_target_and_release(const void *left, const void *right)
{
    const struct kept_wheel *a = left, *b = right;
    int order = compare_wheel_traits(&a->traits, &b->traits);
    return order ? order : COMPARE(a->file, b->file);
}

/* Where `traits` would go among the sorted wheels. */
static size_t place_among(const struct wheel_traits *traits, const struct kept_wheel *kept,
                          size_t count)
{
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_wheel_traits(&kept[middle].traits, traits) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The latest older release for the same target, if there is one. Else all of the project. */
static bool may_suit(const struct wheel_traits *traits, const struct kept_wheel *other,
                     const struct kept_wheel *latest)
{
    return latest ? compare_wheel_traits(&other->traits, &latest->traits) == 0
                  : project_compare(other->traits.name.project, traits->name.project) == 0;
}

/* The older version that suits `added` best, and among those the latest; or NULL. */
static const struct kept_wheel *nearest_older(const struct git_file *added,
                                              const struct kept_wheel *kept, size_t count)
{
    struct wheel_traits traits;
    const struct kept_wheel *best = NULL;
    unsigned best_affinity = 0;
    if (!wheel_traits_read(added->path, &traits))
        return NULL;
    const struct kept_wheel *other = kept + place_among(&traits, kept, count), *latest = NULL;
    if (other > kept && compare_targets(&other[-1].traits, &traits) == 0)
        latest = other - 1;
    while (other > kept && may_suit(&traits, other - 1, latest))
        other--;
    for (; other < kept + count && may_suit(&traits, other, latest); other++) {
        if (compare_releases(&other->traits.name, &traits.name) >= 0)
            continue;
        unsigned affinity = wheel_affinity(&other->traits, &traits);
        if (affinity > best_affinity ||
            (best && affinity == best_affinity &&
             compare_releases(&other->traits.name, &best->traits.name) > 0)) {
            best = other;
            best_affinity = affinity;
        }
    }
    return best;
}

void wheel_changes_pair_with_files(struct wheel_changes *paired, const struct wheel_changes *whole,
                                   const struct wheel_files *files)
{
    struct map changed = {0};
    struct wheel_changes all = {0};
    wheel_changes_pair(whole, &all);
    for (size_t i = 0; i < all.list.len; i++) {
        const struct wheel_change *change = &all.list.items[i];
        if (change->old.mode && !change->copied)
            map_put(&changed, change->old.path, false);
        map_put(&changed, wheel_change_path(change), wheel_change_is_addition(change));
    }
    VEC(struct kept_wheel) kept = {0};
    for (size_t i = 0; i < files->list.len; i++) {
        struct kept_wheel wheel = {&files->list.items[i]};
        if (!map_get(&changed, wheel.file->path) &&
            wheel_traits_read(wheel.file->path, &wheel.traits))
            VEC_PUSH(&kept, wheel);
    }
    VEC_SORT(&kept, by_target_and_release);
    for (size_t i = 0; kept.len && i < paired->list.len; i++) {
        struct wheel_change *change = &paired->list.items[i];
        const size_t *is_alone = map_get(&changed, wheel_change_path(change));
        if (!wheel_change_is_addition(change) || !is_alone || !*is_alone)
            continue;
        const struct kept_wheel *older = nearest_older(&change->new, kept.items, kept.len);
        if (older)
            *change = (struct wheel_change){git_file_copy(*older->file, &paired->arena),
                                            change->new, .copied = true};
    }
    VEC_RELEASE(&kept);
    wheel_changes_release(&all);
    map_release(&changed);
}

void wheel_changes_pair_with_kept(struct wheel_changes *paired, const struct wheel_changes *whole,
                                  const char *tree)
{
    struct wheel_files files;
    wheel_files_list(&files, tree);
    wheel_changes_pair_with_files(paired, whole, &files);
    wheel_files_release(&files);
}
