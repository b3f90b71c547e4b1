#include "review/set/platforms.h"

#include "base/map.h"
#include "parse/version.h"
#include "parse/wheel_name.h"

enum {
    MOST_LABELS = 12 /* in one list of platforms; the rest are counted */
};

static struct str platform_part(const struct wheel_side *side)
{
    return str_skip(side->tag, str_rfind_byte(side->tag, '-') + 1);
}

static struct str whole_tag(const struct wheel_side *side)
{
    return side->tag;
}

static struct str whole_path(const struct wheel_side *side)
{
    return side->path;
}

/* Gives the platforms the shortest labels that tell them apart. */
static void choose_labels(struct platform *platforms, size_t count)
{
    static struct str (*const labels[])(const struct wheel_side *) = {platform_part, whole_tag,
                                                                      whole_path};
    bool distinct = false;
    for (size_t kind = 0; kind < COUNT_OF(labels) && !distinct; kind++) {
        struct map seen = {0};
        distinct = true;
        for (size_t i = 0; i < count; i++) {
            struct str label = platforms[i].label =
                labels[kind](wheel_report_side(platforms[i].wheel));
            distinct &= label.len && *map_put(&seen, label, i) == i;
        }
        map_release(&seen);
    }
}

void platform_items_label(struct buf *list, struct platform_items items)
{
    list->len = 0;
    for (size_t i = 0; i < min_size(items.count, MOST_LABELS); i++) {
        buf_puts(list, i ? ", " : "");
        buf_add(list, items.first[i].platform->label);
    }
    if (items.count > MOST_LABELS)
        buf_printf(list, " and %zu more", items.count - MOST_LABELS);
}

int platform_items_by_path(const struct platform_item *a, const struct platform_item *b)
{
    return str_cmp(a->path, b->path);
}

int platform_items_by_content(const struct platform_item *a, const struct platform_item *b)
{
    int order = platform_items_by_path(a, b);
    return order ? order : memcmp(&a->digest, &b->digest, sizeof a->digest);
}

int platform_items_order(const void *left, const void *right)
{
    const struct platform_item *a = left, *b = right;
    int order = platform_items_by_content(a, b);
    return order ? order : COMPARE(a->platform, b->platform);
}

bool platform_items_next(struct platform_items *rest,
                         int (*compare)(const struct platform_item *, const struct platform_item *),
                         struct platform_items *run)
{
    if (!rest->count)
        return false;
    *run = (struct platform_items){rest->first, 1};
    while (run->count < rest->count && compare(run->first, run->first + run->count) == 0)
        run->count++;
    *rest = (struct platform_items){rest->first + run->count, rest->count - run->count};
    return true;
}

static int compare_releases(const struct wheel_side *a, const struct wheel_side *b)
{
    int order = project_compare(a->name, b->name);
    return order ? order : version_compare(a->version, b->version);
}

static int by_release(const void *left, const void *right)
{
    const struct platform *a = left, *b = right;
    return compare_releases(&a->wheel->new, &b->wheel->new);
}

static int by_upgrade(const void *left, const void *right)
{
    const struct platform *a = left, *b = right;
    int order = by_release(a, b);
    return order ? order : compare_releases(&a->wheel->old, &b->wheel->old);
}

static int in_report_order(const void *left, const void *right)
{
    return COMPARE(((const struct platform *)left)->place, ((const struct platform *)right)->place);
}

void platforms_visit(struct wheel_report *const *wheels, size_t count, enum platform_group kind,
                     void (*visit)(struct platform *group, size_t count))
{
    int (*compare)(const void *, const void *) = kind == SAME_UPGRADE ? by_upgrade : by_release;
    VEC(struct platform) all = {0};
    for (size_t i = 0; i < count; i++)
        if (wheel_report_side(wheels[i])->tag.len)
            VEC_PUSH(&all, (struct platform){wheels[i], .place = i});
    VEC_SORT(&all, compare);
    for (size_t start = 0, end = 0; start < all.len; start = end) {
        struct platform *group = &all.items[start];
        while (end < all.len && compare(group, &all.items[end]) == 0)
            end++;
        if (end - start < 2)
            continue;
        sort_array(group, end - start, sizeof *group, in_report_order);
        choose_labels(group, end - start);
        visit(group, end - start);
    }
    VEC_RELEASE(&all);
}
