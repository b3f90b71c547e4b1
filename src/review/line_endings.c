/* Members that differ only in CRLF against LF, which a diff shows as every line rewritten. */
#include "base/endings.h"
#include "review/facts.h"

struct styles {
    const char *old, *new; /* NULL unless nothing else differs */
};

static const char *style_of(struct str text)
{
    enum endings endings = endings_of(text);
    return endings == ENDINGS_MIXED ? "mixed" : endings == ENDINGS_CRLF ? "CRLF" : "LF";
}

static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(struct styles));
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    const struct str *texts = pair->text.sides;
    if (!pair->old || !pair->new || !pair->text.exist)
        return;
    struct ending_changes changes = compare_endings(texts[OLD], texts[NEW]);
    if (!changes.to_lf && !changes.to_crlf)
        return;
    struct styles *styles = (struct styles *)state + pair->index;
    *styles = (struct styles){style_of(texts[OLD]), style_of(texts[NEW])};
    if (!pair->change->note.len)
        member_change_remark(pair->change, inspection->kept, "only line endings: %s → %s",
                             styles->old, styles->new);
}

static void conclude(void *state, struct review *review)
{
    const struct styles *styles = state;
    for (size_t i = 0; i < review->pair_count; i++) {
        if (!styles[i].old)
            continue;
        struct finding finding = {
            .id = FINDING_LINE_ENDINGS,
            .member = review->pairs[i].new->path,
            .subject = review->pairs[i].new->path,
            .old = str_from(styles[i].old),
            .new = str_from(styles[i].new),
            .group = arena_printf(&review->scratch, "%s → %s", styles[i].old, styles[i].new),
        };
        review_add_transition(review, finding, finding.member);
    }
}

const struct check check_line_endings = {start, inspect, conclude};
