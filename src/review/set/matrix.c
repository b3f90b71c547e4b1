#include "review/set/matrix.h"

#include "base/buf.h"
#include "base/map.h"
#include "parse/version.h"
#include "parse/wheel_name.h"

enum {
    MOST_LABELS = 12 /* in one list of platforms; the rest are counted */
};

struct platform {
    struct wheel_report *wheel;
    struct str label;
};

/* What one platform has under one path: a change, or a source file. */
struct item {
    struct str path;
    struct sha256 digest;
    struct platform *platform;
    struct member_change *change;
};

struct items {
    struct item *first;
    size_t count;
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
            struct str label = platforms[i].label = labels[kind](&platforms[i].wheel->new);
            distinct &= label.len && *map_put(&seen, label, i) == i;
        }
        map_release(&seen);
    }
}

static void list_labels(struct buf *list, struct items items)
{
    list->len = 0;
    for (size_t i = 0; i < min_size(items.count, MOST_LABELS); i++) {
        buf_puts(list, i ? ", " : "");
        buf_add(list, items.first[i].platform->label);
    }
    if (items.count > MOST_LABELS)
        buf_printf(list, " and %zu more", items.count - MOST_LABELS);
}

static int by_path(const struct item *a, const struct item *b)
{
    return str_cmp(a->path, b->path);
}

static int by_content(const struct item *a, const struct item *b)
{
    int order = by_path(a, b);
    return order ? order : memcmp(&a->digest, &b->digest, sizeof a->digest);
}

static int by_content_then_platform(const void *left, const void *right)
{
    const struct item *a = left, *b = right;
    int order = by_content(a, b);
    return order ? order : COMPARE(a->platform, b->platform);
}

/* Moves the leading items of `*rest` that compare equal to `*run`. */
static bool next_run(struct items *rest, int (*compare)(const struct item *, const struct item *),
                     struct items *run)
{
    if (!rest->count)
        return false;
    *run = (struct items){rest->first, 1};
    while (run->count < rest->count && compare(run->first, run->first + run->count) == 0)
        run->count++;
    *rest = (struct items){rest->first + run->count, rest->count - run->count};
    return true;
}

static void digest_number(struct digest *digest, uint64_t number)
{
    digest_add(digest, (struct str){(const char *)&number, sizeof number});
}

static void digest_text(struct digest *digest, struct str text)
{
    digest_number(digest, text.len);
    digest_add(digest, text);
}

static void digest_hunks(struct digest *digest, struct hunks hunks)
{
    digest_number(digest, hunks.len);
    for (size_t i = 0; i < hunks.len; i++) {
        const struct hunk *hunk = &hunks.items[i];
        digest_number(digest, (uint64_t)hunk->old_start << 32 | hunk->new_start);
        digest_number(digest, hunk->line_count);
        digest_text(digest, str_trim(hunk->function));
        for (size_t j = 0; j < hunk->line_count; j++) {
            const struct line *line = &hunk->lines[j];
            struct str text = line_text(line);
            if (!line->no_newline)
                str_eat_end(&text, STR("\r"));
            digest_add(digest,
                       (struct str){
                           (char[]){line->origin, (char)line->no_newline, (char)line->hidden}, 3});
            digest_text(digest, text);
        }
    }
}

/* Where no hunks tell what changed, only the contents can. False if they are not known. */
static bool digest_contents(struct digest *digest, const struct member_change *change)
{
    const struct member_side *old = &change->old, *new = &change->new;
    if ((old->path.ptr && !old->has_digest) || (new->path.ptr && !new->has_digest))
        return false;
    if (old->path.ptr && new->path.ptr && sha256_eq(&old->digest, &new->digest))
        return true;
    digest_add(digest, (struct str){(const char *)&old->digest, sizeof old->digest});
    digest_add(digest, (struct str){(const char *)&new->digest, sizeof new->digest});
    return true;
}

/* All that a reader would see of a change, so that the first of equals can stand for the others. */
static bool fingerprint(const struct member_change *change, struct sha256 *result)
{
    if (change->body.kind == BODY_NOT_COMPARED || change->filtered)
        return false;
    struct digest digest;
    digest_init(&digest, DIGEST_SHA256);
    const uint64_t numbers[] = {change->status,
                                change->body.kind,
                                change->old.executable,
                                change->new.executable,
                                change->added,
                                change->deleted,
                                change->folded + change->explained};
    digest_add(&digest, (struct str){(const char *)numbers, sizeof numbers});
    digest_text(&digest, change->old.path);
    digest_text(&digest, change->note);
    digest_text(&digest, change->hidden_by);
    digest_text(&digest, change->body.label);
    digest_hunks(&digest, change->body.hunks);
    bool known = (change->body.kind == BODY_TEXT && change->body.hunks.len) ||
                 digest_contents(&digest, change);
    digest_finish(&digest, result->bytes);
    return known;
}

static void share_changes(struct platform *platforms, size_t count)
{
    VEC(struct item) all = {0};
    for (struct platform *platform = platforms; platform < platforms + count; platform++) {
        for (size_t i = 0; i < platform->wheel->member_count; i++) {
            struct member_change *change = &platform->wheel->members[i];
            struct item item = {member_change_path(change), .platform = platform, .change = change};
            if (fingerprint(change, &item.digest))
                VEC_PUSH(&all, item);
        }
    }
    VEC_SORT(&all, by_content_then_platform);
    struct buf labels = {0};
    for (struct items rest = {all.items, all.len}, same; next_run(&rest, by_content, &same);) {
        list_labels(&labels, same);
        for (size_t i = 0; i < same.count && same.count > 1; i++) {
            struct item *item = &same.first[i];
            item->change->shared_by = arena_str(&item->platform->wheel->arena, buf_str(&labels));
            item->change->shown_earlier = i > 0;
        }
    }
    buf_release(&labels);
    VEC_RELEASE(&all);
}

static void add_outlier(struct platform *platform, struct str path, bool has_it, const char *how,
                        struct items others)
{
    struct buf labels = {0}, message = {0};
    list_labels(&labels, others);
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

static void report_lacking(struct platform *platforms, size_t count, struct items holders,
                           struct items usual)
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
static void find_commonest(struct items holders, struct items *first, struct items *second)
{
    *first = *second = (struct items){0};
    for (struct items same; next_run(&holders, by_content, &same);) {
        struct items *places[] = {first, second};
        for (size_t i = 0; i < COUNT_OF(places) && same.count; i++) {
            struct items held = *places[i];
            if (same.count > held.count ||
                (same.count == held.count && same.first->platform < held.first->platform)) {
                *places[i] = same;
                same = held;
            }
        }
    }
}

/* A platform is an outlier unless it is with the largest party, and no other is as large. */
static void judge_path(struct platform *platforms, size_t count, struct items holders)
{
    struct items usual, runner_up;
    find_commonest(holders, &usual, &runner_up);
    size_t lacking = count - holders.count;
    for (struct items rest = holders, same; next_run(&rest, by_content, &same);) {
        bool is_usual = same.first == usual.first;
        if (is_usual && same.count > runner_up.count && same.count > lacking)
            continue;
        for (struct item *item = same.first; item < same.first + same.count; item++) {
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

static void find_outliers(struct platform *platforms, size_t count)
{
    VEC(struct item) all = {0};
    for (struct platform *platform = platforms; platform < platforms + count; platform++) {
        for (size_t i = 0; i < platform->wheel->sources.len; i++) {
            const struct source_print *source = &platform->wheel->sources.items[i];
            VEC_PUSH(&all, (struct item){source->path, source->digest, platform});
        }
    }
    VEC_SORT(&all, by_content_then_platform);
    for (struct items rest = {all.items, all.len}, holders; next_run(&rest, by_path, &holders);)
        judge_path(platforms, count, holders);
    for (size_t i = 0; i < count; i++)
        wheel_report_sort_findings(platforms[i].wheel);
    VEC_RELEASE(&all);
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
    return COMPARE(((const struct platform *)left)->wheel, ((const struct platform *)right)->wheel);
}

static bool is_upgrade(const struct wheel_report *wheel)
{
    return wheel->status == WHEEL_CHANGED;
}

static bool has_sources(const struct wheel_report *wheel)
{
    return wheel->sources.len > 0;
}

/* Calls `visit` for each group of two or more wheels that `compare` finds equal. */
static void for_each_group(struct report *report, bool (*takes_part)(const struct wheel_report *),
                           int (*compare)(const void *, const void *),
                           void (*visit)(struct platform *, size_t))
{
    VEC(struct platform) all = {0};
    for (size_t i = 0; i < report->wheel_count; i++)
        if (report->wheels[i].new.name.len && takes_part(&report->wheels[i]))
            VEC_PUSH(&all, (struct platform){&report->wheels[i]});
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

bool details_differ(const struct render_options *options, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (options[i].detail != options[0].detail ||
            options[i].max_added_lines != options[0].max_added_lines)
            return true;
    return false;
}

void matrix_merge(struct report *report, const struct render_options *options)
{
    for_each_group(report, is_upgrade, by_upgrade, share_changes);
    for_each_group(report, has_sources, by_release, find_outliers);
    bool earlier_may_not_show = details_differ(options, report->wheel_count);
    for (struct wheel_report *wheel = report->wheels; wheel < report->wheels + report->wheel_count;
         wheel++) {
        VEC_RELEASE(&wheel->sources);
        for (size_t i = 0; earlier_may_not_show && i < wheel->member_count; i++)
            wheel->members[i].shown_earlier = false;
    }
}
