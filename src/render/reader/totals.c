#include "render/reader/totals.h"

void counts_add(struct counts *sum, struct counts more)
{
    sum->members += more.members;
    sum->added += more.added;
    sum->deleted += more.deleted;
}

void totals_add(struct totals *sum, const struct member_change *change)
{
    counts_add(&sum->all, counts_of(change));
    if (change->depth)
        counts_add(&sum->nested, counts_of(change));
    for (enum role role = 0; role < ROLE_COUNT; role++)
        sum->roles[role] += change->roles.lines[role];
    sum->roles[ROLE_CODE] -= min_size(change->roles.lines[ROLE_CODE], change->explained);
    sum->explained += change->explained;
    sum->folded += change->folded;
}

struct totals wheel_totals(const struct wheel_report *wheel)
{
    struct totals totals = {0};
    for (size_t i = 0; i < wheel->member_count; i++)
        totals_add(&totals, &wheel->members[i]);
    return totals;
}

struct counts outer_counts(const struct totals *totals)
{
    struct counts all = totals->all, nested = totals->nested;
    return (struct counts){all.members - nested.members, all.added - nested.added,
                           all.deleted - nested.deleted};
}

void label_count(struct buf *out, uint64_t count, const char *noun)
{
    buf_add_grouped(out, count);
    buf_printf(out, " %s%s", noun, plural(count));
}

void label_lines(struct buf *out, struct counts counts)
{
    buf_printf(out, "+%zu -%zu", counts.added, counts.deleted);
}

void label_besides(struct buf *out, const struct totals *totals, const struct wheel_report *wheel)
{
    if (wheel && wheel->old.present && wheel->new.present)
        buf_printf(out, ", %zu unchanged", wheel->unchanged);
    if (totals->nested.members) {
        buf_printf(out, "; inside archives (%zu): ", totals->nested.members);
        label_lines(out, totals->nested);
    }
}

static void label_share(struct buf *out, size_t part, const struct totals *totals)
{
    buf_add_grouped(out, part);
    buf_puts(out, " of ");
    label_count(out, totals->all.added + totals->all.deleted, "changed line");
}

void label_folded(struct buf *out, const struct totals *totals, bool in_focus)
{
    label_share(out, totals->folded, totals);
    buf_printf(out, "; --no-%s shows them in place", in_focus ? "focus" : "fold");
}

void label_focus(struct buf *out, const struct totals *totals)
{
    label_share(out, totals->roles[ROLE_CODE], totals);
    buf_printf(out, " %s code; --no-focus shows all", totals->roles[ROLE_CODE] == 1 ? "is" : "are");
}

void label_roles(struct buf *out, const struct totals *totals)
{
    size_t start = out->len;
    for (enum role role = ROLE_CODE + 1; role <= ROLE_COUNT; role++) {
        size_t count = role < ROLE_COUNT ? totals->roles[role] : totals->explained;
        if (count) {
            buf_puts(out, out->len > start ? ", " : "");
            buf_add_grouped(out, count);
            buf_printf(out, " %s", role < ROLE_COUNT ? role_name(role) : "in RECORD");
        }
    }
}
