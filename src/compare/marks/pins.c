#include "compare/marks/pins.h"

static int compare_pins(const void *left, const void *right)
{
    const struct pin *a = left, *b = right;
    return a->owner != b->owner ? COMPARE(a->owner, b->owner)
                                : COMPARE(a->span.first, b->span.first);
}

static size_t owner_of(size_t member, bool yields, enum side side)
{
    return member << 2 | (size_t)yields << 1 | side;
}

static bool is_of_a_name(const struct finding *finding)
{
    return finding->id == FINDING_API_ADDED || finding->id == FINDING_API_REMOVED;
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
            VEC_PUSH(&pins->spans,
                     (struct pin){owner_of(member, is_of_a_name(finding), side), span});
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
    if (is_of_a_name(finding))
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

static bool holds(const struct pins *pins, size_t owner, uint32_t number)
{
    struct pin wanted = {owner, {number, number}};
    return bsearch(&wanted, pins->spans.items, pins->spans.len, sizeof wanted, compare_overlap);
}

bool pins_hold_any(const struct pins *pins, const struct member_change *change)
{
    return map_get(&pins->members, member_change_path(change));
}

bool pins_hold_whole(const struct pins *pins, const struct member_change *change)
{
    const size_t *member = map_get(&pins->members, member_change_path(change));
    return member && holds(pins, owner_of(*member, false, NEW), UINT32_MAX);
}

bool pins_hold_line(const struct pins *pins, const struct member_change *change,
                    const struct line *line, uint32_t number)
{
    const size_t *member = map_get(&pins->members, member_change_path(change));
    return member && (holds(pins, owner_of(*member, false, line_side(line)), number) ||
                      (line->role != ROLE_MOVED &&
                       holds(pins, owner_of(*member, true, line_side(line)), number)));
}
