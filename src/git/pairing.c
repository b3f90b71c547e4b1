/* wheel_changes_pair: which deleted wheel each added one succeeds. */
#include "git/affinity.h"
#include "git/changes.h"
#include "parse/version.h"

/* So many wheels of one project are weighed each against each; more are taken in batches. */
enum {
    LARGEST_BATCH = 512
};

/* A deleted or an added wheel that looks for a partner. */
struct loose_end {
    struct wheel_traits traits;
    const struct git_file *file;
    size_t change; /* its place in the list */
    bool added;
    struct loose_end *partner;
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

/* Brings likely partners close together. */
static int by_place(const void *left, const void *right)
{
    const struct wheel_traits *a = &((const struct loose_end *)left)->traits;
    const struct wheel_traits *b = &((const struct loose_end *)right)->traits;
    int order = str_cmp(a->folder, b->folder);
    if (!order)
        order = str_cmp(a->name.tags, b->name.tags);
    return order ? order : by_release(left, right);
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

static void join_best_first(struct loose_end *ends, size_t count)
{
    VEC(struct candidate) candidates = {0};
    for (struct loose_end *old = ends; old < ends + count; old++)
        for (struct loose_end *new = ends; new < ends + count && !old->added; new += 1)
            if (new->added)
                VEC_PUSH(&candidates, (struct candidate){old, new, affinity(old, new)});
    VEC_SORT(&candidates, by_merit);
    for (size_t i = 0; i < candidates.len; i++) {
        struct candidate *next = &candidates.items[i];
        /* Beside other wheels, a foreign platform is one dropped and one added. */
        if ((next->affinity || count == 2) && !next->old->partner && !next->new->partner)
            join(next->old, next->new);
    }
    VEC_RELEASE(&candidates);
}

/* Where nothing else decides, the older of two wheels gets the older of two successors. */
static void uncross(struct loose_end *ends, size_t count)
{
    for (struct loose_end *a = ends; a < ends + count; a++) {
        for (struct loose_end *b = a + 1; !a->added && a->partner && b < ends + count; b++) {
            struct loose_end *of_a = a->partner, *of_b = b->partner;
            if (b->added || !of_b || of_a < of_b)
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

/* How many ends go into the next batch. It does not end among wheels that differ in version alone.
 */
static size_t batch_size(const struct loose_end *ends, size_t count)
{
    if (count <= LARGEST_BATCH)
        return count;
    for (size_t size = LARGEST_BATCH; size > LARGEST_BATCH / 2; size--) {
        const struct wheel_traits *last = &ends[size - 1].traits, *next = &ends[size].traits;
        if (!str_eq(last->folder, next->folder) || !str_eq(last->name.tags, next->name.tags))
            return size;
    }
    return LARGEST_BATCH;
}

static void join_project(struct loose_end *ends, size_t count)
{
    if (count > LARGEST_BATCH)
        sort_array(ends, count, sizeof *ends, by_place);
    for (size_t size; count; ends += size, count -= size) {
        size = batch_size(ends, count);
        sort_array(ends, size, sizeof *ends, by_release);
        join_best_first(ends, size);
        uncross(ends, size);
    }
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

/* What became of the two sides of a listed change. */
struct outcome {
    bool old_taken;
    const struct git_file *predecessor;
};

static void add_results(struct wheel_changes *paired, const struct wheel_change *change,
                        struct outcome outcome)
{
    if (wheel_change_is_settled(change) ||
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
