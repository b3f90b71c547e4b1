#include "lookup/releases.h"

#include "base/map.h"
#include "git/affinity.h"
#include "parse/version.h"

/* A wheel at one end of the diff, or at both. */
struct known_wheel {
    const struct git_file *file;
    struct wheel_traits traits;
    bool before, after;
};

struct known_wheels {
    VEC(struct known_wheel) list;
};

static struct known_wheel know(const struct git_file *file, bool before, bool after)
{
    struct known_wheel wheel = {.file = file, .before = before, .after = after};
    wheel_traits_read(file->path, &wheel.traits);
    return wheel;
}

static struct known_wheels list_known(const struct wheel_changes *listed,
                                      const struct wheel_files *tree)
{
    struct known_wheels known = {0};
    struct map changed = {0};
    for (size_t i = 0; i < listed->list.len; i++) {
        const struct wheel_change *change = &listed->list.items[i];
        map_put(&changed, wheel_change_path(change), 0);
        if (git_file_is_regular(&change->old))
            VEC_PUSH(&known.list, know(&change->old, true, false));
        if (git_file_is_regular(&change->new))
            VEC_PUSH(&known.list, know(&change->new, false, true));
    }
    for (size_t i = 0; i < tree->list.len; i++)
        if (!map_get(&changed, tree->list.items[i].path))
            VEC_PUSH(&known.list, know(&tree->list.items[i], true, true));
    map_release(&changed);
    return known;
}

static bool share_project(const struct known_wheel *a, const struct known_wheel *b)
{
    return project_compare(a->traits.name.project, b->traits.name.project) == 0;
}

static int release_order(const struct known_wheel *a, const struct known_wheel *b)
{
    int order = version_compare(a->traits.name.version, b->traits.name.version);
    return order ? order : build_tag_compare(a->traits.name.build, b->traits.name.build);
}

static bool project_stays(const struct known_wheels *known, const struct git_file *dropped)
{
    struct known_wheel wheel = know(dropped, true, false);
    for (size_t i = 0; i < known->list.len; i++)
        if (known->list.items[i].after && share_project(&known->list.items[i], &wheel))
            return true;
    return false;
}

/* Higher is nearer. Foreign platforms come last, and among them the other traits still decide. */
static uint64_t nearness(const struct known_wheel *old, const struct known_wheel *new)
{
    struct wheel_traits ported = old->traits;
    ported.system = new->traits.system;
    ported.machine = new->traits.machine;
    ported.name.variant = new->traits.name.variant;
    return (uint64_t)wheel_affinity(&old->traits, &new->traits) << 32 |
           wheel_affinity(&ported, &new->traits);
}

/* A move, a rebuild and a downgrade keep their partner. */
static void find_predecessor(const struct known_wheels *known, struct wheel_change *change)
{
    struct known_wheel best = know(&change->old, true, false),
                       new = know(&change->new, false, true);
    if (change->old.mode && release_order(&best, &new) >= 0)
        return;
    uint64_t best_nearness = change->old.mode ? nearness(&best, &new) : 0;
    for (size_t i = 0; i < known->list.len; i++) {
        const struct known_wheel *other = &known->list.items[i];
        if (!other->before || !share_project(other, &new) || release_order(other, &new) > 0)
            continue;
        uint64_t near = nearness(other, &new);
        if (near > best_nearness || (near == best_nearness && release_order(other, &best) > 0)) {
            best = *other;
            best_nearness = near;
        }
    }
    change->old = *best.file;
    change->copied = best.after;
}

void releases_pair(const struct wheel_changes *listed, const struct wheel_files *tree,
                   struct wheel_changes *paired)
{
    struct wheel_changes by_name = {0};
    wheel_changes_pair(listed, &by_name);
    struct known_wheels known = list_known(listed, tree);
    for (size_t i = 0; i < by_name.list.len; i++) {
        struct wheel_change change = by_name.list.items[i];
        if (change.new.mode && !wheel_change_is_settled(&change))
            find_predecessor(&known, &change);
        if (change.new.mode || !project_stays(&known, &change.old))
            wheel_changes_add(paired, change);
    }
    VEC_RELEASE(&known.list);
    wheel_changes_release(&by_name);
}
