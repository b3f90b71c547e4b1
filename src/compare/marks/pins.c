#include "compare/marks/pins.h"

static int compare_pins(const void *left, const void *right)
{
    const struct pin *a = left, *b = right;
    return a->owner != b->owner ? COMPARE(a->owner, b->owner)
                                : COMPARE(a->span.first, b->span.first);
}

static void add_finding(struct pins *pins, const struct finding *finding)
{
    size_t member = *map_put(&pins->members, finding->member, pins->members.len);
    bool whole = !finding->old_lines.first && !finding->new_lines.first;
    for (enum side side = OLD; side <= NEW; side++) {
        struct line_span span = side == OLD ? finding->old_lines : finding->new_lines;
        if (whole)
            span = (struct line_span){1, UINT32_MAX};
        span.last = (uint32_t)max_size(span.first, span.last);
        if (span.first)
            VEC_PUSH(&pins->spans, (struct pin){2 * member + side, span});
    }
}

static void merge_overlaps(struct pins *pins)
{
    size_t kept = 0;
    for (size_t i = 0; i < pins->spans.len; i++) {
        struct pin pin = pins->spans.items[i];
        struct pin *last = kept ? &pins->spans.items[kept - 1] : NULL;
        if (last && last->owner == pin.owner && last->span.last >= pin.span.first)
            last->span.last = (uint32_t)max_size(last->span.last, pin.span.last);
        else
            pins->spans.items[kept++] = pin;
    }
    pins->spans.len = kept;
}

/* A module that came or went is told by its row. */
static bool rests_on_lines(const struct finding *finding)
{
    if (finding->id == FINDING_API_ADDED || finding->id == FINDING_API_REMOVED)
        return finding->old_lines.first || finding->new_lines.first;
    return finding->id != FINDING_LINE_ENDINGS;
}

void pins_init(struct pins *pins, const struct wheel_report *report)
{
    *pins = (struct pins){0};
    for (size_t i = 0; i < report->findings.len; i++) {
        const struct finding *finding = &report->findings.items[i];
        if (finding->member.len && rests_on_lines(finding))
            add_finding(pins, finding);
    }
    VEC_SORT(&pins->spans, compare_pins);
    merge_overlaps(pins);
}

void pins_release(struct pins *pins)
{
    map_release(&pins->members);
    VEC_RELEASE(&pins->spans);
}

static int compare_overlap(const void *left, const void *right)
{
    const struct pin *a = left, *b = right;
    if (a->owner != b->owner)
        return COMPARE(a->owner, b->owner);
    return (a->span.first > b->span.last) - (a->span.last < b->span.first);
}

bool pins_touch(const struct pins *pins, const struct member_change *change, enum side side,
                struct line_span span)
{
    const size_t *member = map_get(&pins->members, member_change_path(change));
    if (!member)
        return false;
    struct pin wanted = {2 * *member + side, span};
    return bsearch(&wanted, pins->spans.items, pins->spans.len, sizeof wanted, compare_overlap);
}

bool pins_hold_any(const struct pins *pins, const struct member_change *change)
{
    return map_get(&pins->members, member_change_path(change));
}

bool pins_hold_whole(const struct pins *pins, const struct member_change *change)
{
    return pins_touch(pins, change, NEW, (struct line_span){UINT32_MAX, UINT32_MAX});
}
