#include "run/nearest.h"

#include "git/affinity.h"
#include "git/repo/objects.h"
#include "git/repo/tree.h"
#include "render/matrix.h"
#include "review/set/set.h"
#include "run/complain.h"
#include "run/shelf.h"

/* One use of a sibling. */
struct errand {
    const struct git_file *other;
    const struct sibling *added;
    bool is_for_reader; /* else it is for the outliers */
};

struct plan {
    VEC(struct errand) errands;
    VEC(const struct git_file *) kept;
    VEC(const struct git_file *) changed; /* the new sides that a reader is shown */
    struct map upgraded; /* the paths of those that are known to have an old side */
};

/* Zero if it is no sibling. */
static unsigned nearness(const struct git_file *added, const struct git_file *other)
{
    struct wheel_traits a, b;
    if (!wheels_are_siblings(added->path, other->path) ||
        !str_eq(set_folder_of(added->path), set_folder_of(other->path)))
        return 0;
    wheel_traits_read(added->path, &a);
    wheel_traits_read(other->path, &b);
    b.folder = a.folder;
    return 1 + 2 * wheel_affinity(&a, &b) + str_eq(a.name.abi, b.name.abi);
}

static bool is_for_reader(const struct render_options *options)
{
    return format_is_for_reader(options->format) && options->detail != DETAIL_SUMMARY;
}

/* Among equals a kept wheel wins, and then the last by path. Added wheels only look back. */
static void plan_wheel(struct plan *plan, const struct sibling *added)
{
    const struct git_file *nearest = NULL;
    unsigned best = 1;
    for (size_t i = 0; i < plan->kept.len; i++) {
        unsigned own = nearness(added->file, plan->kept.items[i]);
        if (own >= best) {
            best = own;
            nearest = plan->kept.items[i];
        }
    }
    if (nearest) {
        VEC_PUSH(&plan->errands, (struct errand){nearest, added});
        best++;
    }
    for (size_t i = 0; i < plan->changed.len; i++) {
        const struct git_file *other = plan->changed.items[i];
        bool is_shown_whole =
            str_cmp(other->path, added->file->path) < 0 || map_get(&plan->upgraded, other->path);
        unsigned own = is_shown_whole ? nearness(added->file, other) : 0;
        if (own >= best) {
            best = own;
            nearest = other;
        }
    }
    if (nearest && is_for_reader(&added->settings.render))
        VEC_PUSH(&plan->errands, (struct errand){nearest, added, true});
}

/* With a memo, the other parts of the diff are printed too. */
static void find_candidates(struct plan *plan, const struct surroundings *around,
                            const struct wheel_files *files, const struct sibling *reported,
                            size_t count)
{
    struct map touched = {0};
    for (size_t i = 0; around->whole && i < around->whole->list.len; i++) {
        const struct wheel_change *change = &around->whole->list.items[i];
        map_put(&touched, change->new.path, 0);
        if (!change->copied)
            map_put(&touched, change->old.path, 0);
        if (around->memo && git_file_is_regular(&change->new))
            VEC_PUSH(&plan->changed, &change->new);
    }
    for (const struct sibling *wheel = reported; wheel < reported + count; wheel++) {
        map_put(&touched, wheel->file->path, 0);
        if (!(around->memo && around->whole) && git_file_is_regular(wheel->file))
            VEC_PUSH(&plan->changed, wheel->file);
        if (wheel->report->status == WHEEL_CHANGED)
            map_put(&plan->upgraded, wheel->file->path, 0);
    }
    for (size_t i = 0; i < files->list.len; i++)
        if (!map_get(&touched, files->list.items[i].path))
            VEC_PUSH(&plan->kept, &files->list.items[i]);
    map_release(&touched);
}

static void show_against(const struct sibling *added, const struct wheel_input *other)
{
    struct compare_options options = added->settings.compare;
    options.keep.hunks = options.keep.views = true;
    struct loaded_wheel wheel;
    loaded_wheel_from_git(&wheel, added->file);
    struct wheel_report *against = xmalloc(sizeof *against);
    compare_wheels(against, other, &wheel.input, &options);
    matrix_show_against(added->report, against, &added->settings.render);
    loaded_wheel_release(&wheel);
}

/* The errands from `first` on that have one sibling. Returns their end. */
static size_t run_errands(const struct plan *plan, size_t first, const struct surroundings *around,
                          struct run *run)
{
    const struct git_file *file = plan->errands.items[first].other;
    struct loaded_wheel other;
    struct wheel_report alone = {0};
    complain_about(file->path);
    loaded_wheel_from_git(&other, file);
    shelf_offer(around->shelf, file, &other.input);
    str_eat(&other.input.path, around->cut);
    size_t end = first;
    for (; end < plan->errands.len && plan->errands.items[end].other == file; end++) {
        const struct errand *errand = &plan->errands.items[end];
        if (errand->is_for_reader) {
            show_against(errand->added, &other.input);
            continue;
        }
        if (!alone.new.present)
            sibling_read(&alone, &other.input, run);
        check_outliers_against(errand->added->report, &alone);
    }
    wheel_report_release(&alone);
    loaded_wheel_release(&other);
    return end;
}

static int by_sibling(const void *left, const void *right)
{
    const struct errand *a = left, *b = right;
    int order = str_cmp(a->other->path, b->other->path);
    if (!order)
        order = COMPARE(a->added, b->added);
    return order ? order : COMPARE(a->is_for_reader, b->is_for_reader);
}

static bool is_added(const struct sibling *wheel)
{
    return wheel->report->status == WHEEL_ADDED && wheel->report->new.tag.len;
}

void nearest_siblings_compare(const struct surroundings *around, struct run *run,
                              const struct sibling *reported, size_t count)
{
    bool any = false;
    for (size_t i = 0; i < count; i++)
        any |= is_added(&reported[i]);
    if (!any)
        return;
    struct wheel_files files = {0};
    struct plan plan = {0};
    if (around->whole)
        wheel_files_list(&files, around->tree);
    else if (around->folder)
        wheel_files_of_folder(&files, around->folder, &(struct error){0});
    find_candidates(&plan, around, &files, reported, count);
    for (size_t i = 0; i < count; i++)
        if (is_added(&reported[i]))
            plan_wheel(&plan, &reported[i]);
    VEC_SORT(&plan.errands, by_sibling);

    struct wheel_changes needed = {0};
    for (size_t i = 0; i < plan.errands.len; i++)
        VEC_PUSH(&needed.list, (struct wheel_change){.new = *plan.errands.items[i].other});
    git_blobs_fetch(&run->config, &needed);
    for (size_t next = 0; next < plan.errands.len;)
        next = run_errands(&plan, next, around, run);
    wheel_changes_release(&needed);
    VEC_RELEASE(&plan.errands);
    VEC_RELEASE(&plan.kept);
    VEC_RELEASE(&plan.changed);
    map_release(&plan.upgraded);
    wheel_files_release(&files);
}
