#include "review/set/outliers.h"

#include "base/map.h"
#include "parse/version.h"
#include "parse/wheel_name.h"
#include "review/set/platforms.h"

static void add_outlier(struct platform *platform, struct str path, bool has_it, const char *how,
                        struct platform_items others)
{
    struct buf labels = {0}, message = {0};
    platform_items_label(&labels, others);
    buf_printf(&message, "%.*s (%s %s)", STR_ARG(path), how, buf_cstr(&labels));
    wheel_report_add_finding(platform->wheel, (struct finding){
                                                  .id = FINDING_PLATFORM_OUTLIER,
                                                  .member = has_it ? path : STR_NONE,
                                                  .subject = path,
                                                  .message = buf_str(&message),
                                              });
    buf_release(&labels);
    buf_release(&message);
}

static void report_lacking(struct platform *platforms, size_t count, struct platform_items holders,
                           struct platform_items usual)
{
    bool *holds = xcalloc(count, sizeof *holds);
    for (size_t i = 0; i < holders.count; i++)
        holds[holders.first[i].platform - platforms] = true;
    for (size_t i = 0; i < count; i++)
        if (!holds[i])
            add_outlier(&platforms[i], usual.first->path, false, "missing here, present on", usual);
    free(holds);
}

/* The two commonest contents of a path. Among equals the earlier platform's comes first. */
static void find_commonest(struct platform_items holders, struct platform_items *first,
                           struct platform_items *second)
{
    *first = *second = (struct platform_items){0};
    for (struct platform_items same;
         platform_items_next(&holders, platform_items_by_content, &same);) {
        struct platform_items *places[] = {first, second};
        for (size_t i = 0; i < COUNT_OF(places) && same.count; i++) {
            struct platform_items held = *places[i];
            if (same.count > held.count ||
                (same.count == held.count && same.first->platform < held.first->platform)) {
                *places[i] = same;
                same = held;
            }
        }
    }
}

/* A platform is an outlier unless it is with the largest party, and no other is as large. */
static void judge_path(struct platform *platforms, size_t count, struct platform_items holders)
{
    struct platform_items usual, runner_up;
    find_commonest(holders, &usual, &runner_up);
    size_t lacking = count - holders.count;
    for (struct platform_items rest = holders, same;
         platform_items_next(&rest, platform_items_by_content, &same);) {
        bool is_usual = same.first == usual.first;
        if (is_usual && same.count > runner_up.count && same.count > lacking)
            continue;
        for (struct platform_item *item = same.first; item < same.first + same.count; item++) {
            if (runner_up.count)
                add_outlier(item->platform, item->path, true, "differs from",
                            is_usual ? runner_up : usual);
            else
                add_outlier(item->platform, item->path, true, "only on", same);
        }
    }
    if (lacking && lacking < usual.count)
        report_lacking(platforms, count, holders, usual);
}

/* In order. The caller frees `first`. */
static struct platform_items sources_of(struct platform *platforms, size_t count)
{
    VEC(struct platform_item) all = {0};
    for (struct platform *platform = platforms; platform < platforms + count; platform++) {
        for (size_t i = 0; i < platform->wheel->sources.len; i++) {
            const struct source_print *source = &platform->wheel->sources.items[i];
            VEC_PUSH(&all, (struct platform_item){source->path, source->digest, platform});
        }
    }
    VEC_SORT(&all, platform_items_order);
    return (struct platform_items){all.items, all.len};
}

static void find_outliers(struct platform *platforms, size_t count)
{
    struct platform_items all = sources_of(platforms, count);
    for (struct platform_items rest = all, holders;
         platform_items_next(&rest, platform_items_by_path, &holders);)
        judge_path(platforms, count, holders);
    for (size_t i = 0; i < count; i++)
        wheel_report_sort_findings(platforms[i].wheel);
    free(all.first);
}

bool wheels_are_siblings(struct str path, struct str other_path)
{
    struct wheel_name a, b;
    return wheel_name_parse(path, &a) && wheel_name_parse(other_path, &b) &&
           project_compare(a.project, b.project) == 0 && version_compare(a.version, b.version) == 0;
}

void check_outliers(struct wheel_report *const *wheels, size_t count)
{
    VEC(struct wheel_report *) with_source = {0};
    for (size_t i = 0; i < count; i++)
        if (wheels[i]->sources.len)
            VEC_PUSH(&with_source, wheels[i]);
    platforms_visit(with_source.items, with_source.len, SAME_RELEASE, find_outliers);
    VEC_RELEASE(&with_source);
}

/* Between two there is no majority: whatever differs is told of the first. */
static void hold_first_against_second(struct platform *pair, size_t count)
{
    struct wheel_report *wheel = pair->wheel;
    struct map told = {0};
    for (size_t i = 0; i < wheel->findings.len; i++)
        if (wheel->findings.items[i].id == FINDING_PLATFORM_OUTLIER)
            map_put(&told, wheel->findings.items[i].subject, 0);
    struct platform_items all = sources_of(pair, count);
    for (struct platform_items rest = all, holders;
         platform_items_next(&rest, platform_items_by_path, &holders);) {
        struct platform_item *first = holders.first, other = {.platform = pair + 1};
        if (map_get(&told, first->path) ||
            (holders.count > 1 && platform_items_by_content(first, first + 1) == 0))
            continue;
        if (holders.count > 1)
            add_outlier(pair, first->path, true, "differs from",
                        (struct platform_items){&other, 1});
        else if (first->platform == pair)
            add_outlier(pair, first->path, true, "not on", (struct platform_items){&other, 1});
        else
            add_outlier(pair, first->path, false, "missing here, present on", holders);
    }
    wheel_report_sort_findings(wheel);
    map_release(&told);
    free(all.first);
}

void check_outliers_against(struct wheel_report *wheel, struct wheel_report *sibling)
{
    if (sibling->status == WHEEL_ADDED)
        platforms_visit((struct wheel_report *[]){wheel, sibling}, 2, SAME_RELEASE,
                        hold_first_against_second);
}
