/* wheel_changes_pair: which deleted wheel each added one succeeds. */
#include "git/affinity.h"
#include "git/changes.h"
#include "parse/version.h"

/* Each is weighed against each where the deleted wheels, or the added ones, are no more than this.
 */
enum {
    FEW = 16
};

/* A deleted or an added wheel that looks for a partner. */
struct loose_end {
    struct wheel_traits traits;
    const struct git_file *file;
    size_t change; /* its place in the list */
    bool added;
    struct loose_end *partner;
    struct str trait; /* the one by which its group is being divided */
};

/* Ends in order of release. */
struct ends {
    VEC(struct loose_end *) list;
};

struct candidate {
    struct loose_end *old, *new;
    unsigned affinity;
};

/* Shorter first, so that cp39 comes before cp310. */
static int compare_tags(struct str a, struct str b)
{
    return a.len != b.len ? COMPARE(a.len, b.len) : str_cmp(a, b);
}

static int by_release(const void *left, const void *right)
{
    const struct loose_end *a = left, *b = right;
    const struct wheel_name *x = &a->traits.name, *y = &b->traits.name;
    int order = project_compare(x->project, y->project);
    if (!order)
        order = version_compare(x->version, y->version);
    if (!order)
        order = build_tag_compare(x->build, y->build);
    if (!order)
        order = compare_tags(x->python, y->python);
    if (!order)
        order = str_cmp(a->file->path, b->file->path);
    if (!order)
        order = COMPARE(a->added, b->added);
    return order ? order : COMPARE(a->change, b->change);
}

static int by_trait(const void *left, const void *right)
{
    const struct loose_end *a = *(struct loose_end *const *)left;
    const struct loose_end *b = *(struct loose_end *const *)right;
    int order = str_cmp(a->trait, b->trait);
    return order ? order : COMPARE(a, b);
}

/* The ends are in order of release, so their distance is that of the versions. */
static size_t distance(const struct candidate *candidate)
{
    return (size_t)labs(candidate->new - candidate->old);
}

static int by_merit(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    if (a->affinity != b->affinity)
        return COMPARE(b->affinity, a->affinity);
    if (distance(a) != distance(b))
        return COMPARE(distance(a), distance(b));
    return a->old != b->old ? COMPARE(a->old, b->old) : COMPARE(b->new, a->new);
}

static unsigned affinity(const struct loose_end *a, const struct loose_end *b)
{
    return wheel_affinity(&a->traits, &b->traits);
}

static void join(struct loose_end *a, struct loose_end *b)
{
    a->partner = b;
    b->partner = a;
}

static void join_best_first(const struct ends *old, const struct ends *new)
{
    VEC(struct candidate) candidates = {0};
    for (size_t i = 0; i < old->list.len; i++) {
        for (size_t j = 0; j < new->list.len; j++) {
            struct loose_end *a = old->list.items[i], *b = new->list.items[j];
            VEC_PUSH(&candidates, (struct candidate){a, b, affinity(a, b)});
        }
    }
    VEC_SORT(&candidates, by_merit);
    for (size_t i = 0; i < candidates.len; i++) {
        struct candidate *next = &candidates.items[i];
        if (next->affinity && !next->old->partner && !next->new->partner)
            join(next->old, next->new);
    }
    VEC_RELEASE(&candidates);
}

/* Where nothing else decides, the older of two wheels gets the older of two successors. */
static void uncross(const struct ends *old)
{
    for (size_t i = 0; i < old->list.len; i++) {
        struct loose_end *a = old->list.items[i];
        for (size_t j = i + 1; a->partner && j < old->list.len; j++) {
            struct loose_end *b = old->list.items[j], *of_a = a->partner, *of_b = b->partner;
            if (!of_b || of_a < of_b)
                continue;
            unsigned best = affinity(a, of_a);
            if (affinity(b, of_b) == best && affinity(a, of_b) == best &&
                affinity(b, of_a) == best) {
                join(a, of_b);
                join(b, of_a);
            }
        }
    }
}

/* Part `index` of so many equal `parts`. It is borrowed. */
static struct ends part_of(const struct ends *ends, size_t index, size_t parts)
{
    size_t start = ends->list.len * index / parts, end = ends->list.len * (index + 1) / parts;
    return (struct ends){{ends->list.items + start, end - start}};
}

/* For a few, one part. Many that no trait tells apart are taken in order, a few at a time. */
static void join_in_parts(const struct ends *old, const struct ends *new)
{
    size_t parts = (min_size(old->list.len, new->list.len) + FEW - 1) / FEW;
    for (size_t i = 0; i < parts; i++) {
        struct ends old_part = part_of(old, i, parts), new_part = part_of(new, i, parts);
        join_best_first(&old_part, &new_part);
        uncross(&old_part);
    }
}

/*
 * Joins those of `ends` that are still loose. Many are first divided by one trait after another: a
 * pair that shares a trait beats all that share only lesser ones. So the work stays linear.
 */
/* NOLINTNEXTLINE(misc-no-recursion): one level for each trait */
static void join_group(struct loose_end *const *ends, size_t count, unsigned trait)
{
    struct ends old = {0}, new = {0}, loose = {0};
    for (size_t i = 0; i < count; i++) {
        if (!ends[i]->partner) {
            VEC_PUSH(ends[i]->added ? &new.list : &old.list, ends[i]);
            VEC_PUSH(&loose.list, ends[i]);
            ends[i]->trait = wheel_trait(&ends[i]->traits, trait);
        }
    }
    if (min_size(old.list.len, new.list.len) <= FEW || trait == TRAIT_COUNT) {
        join_in_parts(&old, &new);
    } else {
        VEC_SORT(&loose.list, by_trait);
        for (size_t first = 0, next = 0; first < loose.list.len; first = next) {
            while (next < loose.list.len &&
                   str_eq(loose.list.items[next]->trait, loose.list.items[first]->trait))
                next++;
            if (next - first < loose.list.len)
                join_group(loose.list.items + first, next - first, trait + 1);
        }
        join_group(ends, count, trait + 1);
    }
    VEC_RELEASE(&old.list);
    VEC_RELEASE(&new.list);
    VEC_RELEASE(&loose.list);
}

/* Beside other wheels, a foreign platform is one dropped and one added. Alone, it is an upgrade. */
static void join_project(struct loose_end *ends, size_t count)
{
    struct ends all = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(&all.list, &ends[i]);
    if (count == 2 && ends[0].added != ends[1].added)
        join(&ends[0], &ends[1]);
    else
        join_group(all.list.items, count, 0);
    VEC_RELEASE(&all.list);
}

static void join_all(struct loose_end *ends, size_t count)
{
    sort_array(ends, count, sizeof *ends, by_release);
    for (size_t first = 0, next = 0; first < count; first = next) {
        struct str project = ends[first].traits.name.project;
        while (next < count && project_compare(ends[next].traits.name.project, project) == 0)
            next++;
        join_project(ends + first, next - first);
    }
}

static bool has_wheel_name(const struct git_file *file)
{
    struct wheel_name name;
    return wheel_name_parse(file->path, &name);
}

bool wheel_change_is_settled(const struct wheel_change *change)
{
    const struct git_file *old = &change->old, *new = &change->new;
    if ((old->mode && !git_file_is_regular(old)) || (new->mode && !git_file_is_regular(new)))
        return true;
    return old->mode && new->mode &&
           (str_eq(old->path, new->path) || !has_wheel_name(old) || !has_wheel_name(new));
}

static struct loose_end loose_end(const struct git_file *file, size_t change, bool added)
{
    struct loose_end end = {.file = file, .change = change, .added = added};
    wheel_traits_read(file->path, &end.traits);
    return end;
}

static bool is_one_project(struct str path, struct str other_path)
{
    struct wheel_name a, b;
    return wheel_name_parse(path, &a) && wheel_name_parse(other_path, &b) &&
           project_compare(a.project, b.project) == 0;
}

bool wheel_changes_share_project(const struct wheel_change *a, const struct wheel_change *b)
{
    return is_one_project(wheel_change_path(a), wheel_change_path(b));
}

static bool is_copy_within_project(const struct wheel_change *change)
{
    return change->copied && is_one_project(change->old.path, change->new.path);
}

/* Git lists a file that became a link, or the reverse, as one change, and prints it as two. */
static bool changes_type(const struct wheel_change *change)
{
    return change->old.mode && change->new.mode && (change->old.mode ^ change->new.mode) >> 12;
}

/* What became of the two sides of a listed change. */
struct outcome {
    bool old_taken;
    const struct git_file *predecessor;
};

static void add_results(struct wheel_changes *paired, const struct wheel_change *change,
                        struct outcome outcome)
{
    if ((wheel_change_is_settled(change) && !changes_type(change)) ||
        (!outcome.predecessor && is_copy_within_project(change))) {
        VEC_PUSH(&paired->list, *change);
        return;
    }
    if (change->old.mode && !change->copied && !outcome.old_taken)
        VEC_PUSH(&paired->list, (struct wheel_change){.old = change->old});
    if (outcome.predecessor)
        VEC_PUSH(&paired->list, (struct wheel_change){*outcome.predecessor, change->new});
    else if (change->new.mode)
        VEC_PUSH(&paired->list, (struct wheel_change){.new = change->new});
}

void wheel_changes_pair(const struct wheel_changes *listed, struct wheel_changes *paired)
{
    VEC(struct loose_end) ends = {0};
    for (size_t i = 0; i < listed->list.len; i++) {
        const struct wheel_change *change = &listed->list.items[i];
        if (wheel_change_is_settled(change))
            continue;
        if (change->old.mode && !change->copied)
            VEC_PUSH(&ends, loose_end(&change->old, i, false));
        if (change->new.mode)
            VEC_PUSH(&ends, loose_end(&change->new, i, true));
    }
    join_all(ends.items, ends.len);

    struct outcome *outcomes = xcalloc(listed->list.len, sizeof *outcomes);
    for (size_t i = 0; i < ends.len; i++) {
        const struct loose_end *end = &ends.items[i];
        if (end->added && end->partner) {
            outcomes[end->change].predecessor = end->partner->file;
            outcomes[end->partner->change].old_taken = true;
        }
    }
    for (size_t i = 0; i < listed->list.len; i++)
        add_results(paired, &listed->list.items[i], outcomes[i]);
    free(outcomes);
    VEC_RELEASE(&ends);
}
