/* What else differs in a binary that is on both sides: its type, its needs and its symbols. */
#include "review/native/change.h"

static void report(struct review *review, const struct binary_change *change,
                   struct finding finding, struct str detail)
{
    finding.id = FINDING_NATIVE_CHANGED;
    finding.member = change->pair->new->path;
    if (!finding.subject.ptr)
        finding.subject = binary_short_name(change->pair->new, &review->scratch);
    review_add(review, finding, "%.*s (%.*s)", STR_ARG(finding.member), STR_ARG(detail));
}

static bool report_if_different(struct review *review, const struct binary_change *change,
                                struct str old, struct str new)
{
    if (!old.len || !new.len || str_eq(old, new))
        return false;
    struct str detail = arena_printf(&review->scratch, "%.*s → %.*s", STR_ARG(old), STR_ARG(new));
    report(review, change, (struct finding){.old = old, .new = new, .group = detail}, detail);
    return true;
}

static bool report_type(struct review *review, const struct binary_change *change)
{
    const struct binary_summary *old = &change->old, *new = &change->new;
    bool type = !(old->gap.len || new->gap.len) &&
                report_if_different(review, change, old->type, new->type);
    return report_if_different(review, change, old->architectures, new->architectures) || type;
}

/* "2.17", or "11.0 (arm64 only)". */
static struct str version_text(const struct lone_fact *fact)
{
    return fact->name.ptr ? str_skip(fact->text, fact->name.len + 1) : STR("none");
}

/* One of the facts may be zeroed. */
static void report_minimum(struct review *review, const struct binary_change *change,
                           struct lone_fact old, struct lone_fact new)
{
    struct arena *arena = &review->scratch;
    struct str name = new.name.ptr ? new.name : old.name;
    struct str from = version_text(&old), to = version_text(&new);
    struct finding finding = {.old = old.version, .new = new.version, .group = STR("needs")};
    finding.subject =
        arena_printf(arena, "%.*s %.*s → %.*s", STR_ARG(name), STR_ARG(from), STR_ARG(to));
    report(review, change, finding, arena_printf(arena, "needs %s", finding.subject.ptr));
}

static bool report_minimums(struct review *review, const struct binary_change *change)
{
    const struct lone_facts *old = &change->removed[FACT_MINIMUM];
    const struct lone_facts *new = &change->added[FACT_MINIMUM];
    const struct lone_fact none = {0};
    for (size_t i = 0, j = 0; i < old->len || j < new->len;) {
        int order = i == old->len   ? 1
                    : j == new->len ? -1
                                    : str_cmp(old->items[i].name, new->items[j].name);
        report_minimum(review, change, order <= 0 ? old->items[i++] : none,
                       order >= 0 ? new->items[j++] : none);
    }
    return old->len || new->len;
}

static void add_counts(const struct binary_change *change, enum fact_kind kind, struct buf *out)
{
    size_t added = change->added[kind].len, removed = change->removed[kind].len;
    if (added || removed)
        buf_printf(out, "%s%s", out->len ? ", " : "", fact_label(kind));
    if (added)
        buf_printf(out, " +%zu", added);
    if (removed)
        buf_printf(out, " -%zu", removed);
}

static bool report_symbols(struct review *review, const struct binary_change *change)
{
    struct buf counts = {0};
    add_counts(change, FACT_EXPORT, &counts);
    add_counts(change, FACT_IMPORT, &counts);
    bool differ = counts.len;
    if (differ)
        report(review, change, (struct finding){.group = STR("symbols changed")}, buf_str(&counts));
    buf_release(&counts);
    return differ;
}

/* So that every changed binary has a finding. */
static void report_contents(struct review *review, const struct binary_change *change)
{
    bool known = !change->old.gap.len && !change->new.gap.len;
    struct str detail = known ? STR("same symbols") : STR("read in part");
    report(review, change, (struct finding){.group = detail}, detail);
}

void review_rebuilt_binaries(struct review *review, const struct binary_changes *changes)
{
    /* The most telling first. */
    static bool (*const aspects[])(struct review *, const struct binary_change *) = {
        report_type, report_minimums, report_symbols};

    bool *reported = arena_array(&review->scratch, changes->len, sizeof *reported);
    for (size_t k = 0; k < COUNT_OF(aspects); k++)
        for (size_t i = 0; i < changes->len; i++)
            if (binary_was_rebuilt(changes->items[i]))
                reported[i] |= aspects[k](review, changes->items[i]);

    for (size_t i = 0; i < changes->len; i++) {
        const struct binary_change *change = changes->items[i];
        if (binary_was_rebuilt(change) && !reported[i])
            report_contents(review, change);
        else if (change->pair->new && !change->new.is_native)
            report_if_different(review, change, change->old.type, STR("not native code"));
    }
}
