#include "run/siblings.h"

#include "base/map.h"
#include "run/complain.h"
#include "run/load.h"

/* A memo is a row of texts, each behind its size: a wheel's path, then its findings as one text. */
static void put_text(struct buf *memo, struct str text)
{
    buf_add(memo, (struct str){(const char *)&text.len, sizeof text.len});
    buf_add(memo, text);
}

static struct str take_text(struct str *memo)
{
    size_t size = 0;
    if (memo->len >= sizeof size)
        memcpy(&size, memo->ptr, sizeof size);
    struct str text = str_head(str_skip(*memo, sizeof size), size);
    *memo = str_skip(str_skip(*memo, sizeof size), size);
    return text.len ? text : STR_NONE;
}

static void remember(struct buf *memo, const struct wheel_report *report)
{
    struct buf findings = {0};
    for (size_t i = 0; i < report->findings.len; i++) {
        const struct finding *finding = &report->findings.items[i];
        put_text(&findings, finding->member);
        put_text(&findings, finding->subject);
        put_text(&findings, finding->message);
    }
    put_text(memo, report->new.path);
    put_text(memo, buf_str(&findings));
    buf_release(&findings);
}

/* False if the memo does not know the wheel. */
static bool recall(struct str memo, struct sibling wheel)
{
    while (memo.len) {
        struct str path = take_text(&memo), findings = take_text(&memo);
        if (!str_eq(path, wheel.file->path))
            continue;
        while (findings.len) {
            struct finding finding = {FINDING_PLATFORM_OUTLIER, take_text(&findings)};
            finding.subject = take_text(&findings);
            finding.message = take_text(&findings);
            wheel_report_add_finding(wheel.report, finding);
        }
        wheel_report_sort_findings(wheel.report);
        return true;
    }
    return false;
}

struct siblings {
    VEC(struct sibling) list;
};

void sibling_read(struct wheel_report *report, const struct wheel_input *input, struct run *run)
{
    struct compare_options options = run_settings(run, NULL, STR_NONE).compare;
    options.keep = (struct keep){0};
    compare_wheels(report, &(struct wheel_input){0}, input, &options);
    report->findings.len = 0;
}

/* The caller frees it. */
static struct wheel_report *read_sibling(const struct git_file *file, struct run *run)
{
    struct loaded_wheel wheel;
    complain_about(file->path);
    loaded_wheel_from_git(&wheel, file);
    struct wheel_report *report = xmalloc(sizeof *report);
    sibling_read(report, &wheel.input, run);
    loaded_wheel_release(&wheel);
    return report;
}

/* Only a wheel that is in `whole` has siblings there: git may be printing some other diff. */
static void add_unreported(struct siblings *all, const struct wheel_changes *whole, struct run *run)
{
    struct map reported = {0};
    for (size_t i = 0; i < all->list.len; i++)
        map_put(&reported, all->list.items[i].file->path, i);
    VEC(struct str) inside = {0};
    VEC(const struct git_file *) others = {0};
    for (size_t i = 0; i < whole->list.len; i++) {
        const struct git_file *file = &whole->list.items[i].new;
        const size_t *at = file->mode ? map_get(&reported, file->path) : NULL;
        if (at && git_file_matches(file, all->list.items[*at].file))
            VEC_PUSH(&inside, file->path);
        else if (!at && git_file_is_regular(file))
            VEC_PUSH(&others, file);
    }
    for (size_t i = 0; i < others.len; i++) {
        bool wanted = false;
        for (size_t j = 0; j < inside.len && !wanted; j++)
            wanted = wheels_are_siblings(others.items[i]->path, inside.items[j]);
        if (wanted)
            VEC_PUSH(&all->list,
                     (struct sibling){others.items[i], read_sibling(others.items[i], run)});
    }
    VEC_RELEASE(&others);
    VEC_RELEASE(&inside);
    map_release(&reported);
}

static int by_path(const void *left, const void *right)
{
    const struct sibling *a = left, *b = right;
    return str_cmp(a->file->path, b->file->path);
}

/* In one order, however the route lists them. */
static void run_checks(const struct siblings *all)
{
    struct siblings sorted = {0};
    for (size_t i = 0; i < all->list.len; i++)
        VEC_PUSH(&sorted.list, all->list.items[i]);
    VEC_SORT(&sorted.list, by_path);
    VEC(struct wheel_report *) wheels = {0};
    for (size_t i = 0; i < sorted.list.len; i++)
        VEC_PUSH(&wheels, sorted.list.items[i].report);
    check_outliers(wheels.items, wheels.len);
    VEC_RELEASE(&wheels);
    VEC_RELEASE(&sorted.list);
}

void siblings_check(const struct surroundings *around, struct run *run,
                    const struct sibling *reported, size_t count)
{
    struct buf *memo = around->memo;
    struct siblings all = {0};
    for (size_t i = 0; i < count; i++)
        if (reported[i].report->sources.len && !(memo && recall(buf_str(memo), reported[i])))
            VEC_PUSH(&all.list, reported[i]);
    size_t first_unreported = all.list.len;
    if (around->whole && all.list.len)
        add_unreported(&all, around->whole, run);
    run_checks(&all);
    for (size_t i = first_unreported; i < all.list.len; i++) {
        if (memo)
            remember(memo, all.list.items[i].report);
        wheel_report_release(all.list.items[i].report);
        free(all.list.items[i].report);
    }
    VEC_RELEASE(&all.list);
}
