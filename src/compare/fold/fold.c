#include "compare/fold/fold.h"

#include "compare/fold/edits.h"
#include "compare/fold/tally.h"

static struct edit edit_of_layout(const struct source sources[2], const struct range numbers[2],
                                  const struct range lines[2])
{
    struct ending_changes changes = compare_endings(source_text(&sources[OLD], numbers[OLD]),
                                                    source_text(&sources[NEW], numbers[NEW]));
    if (!changes.only_these || !changes.to_lf == !changes.to_crlf)
        return edit_of_reformatting(lines);
    return edit_of_line_endings(changes.to_lf > 0, (uint32_t)(changes.to_lf + changes.to_crlf),
                                lines);
}

/* Makes a candidate of the changed lines among those with these numbers. */
static void offer_layout(struct member_diff *diff, const struct source sources[2],
                         const struct range numbers[2])
{
    struct range lines[2] = {source_changed(&sources[OLD], numbers[OLD]),
                             source_changed(&sources[NEW], numbers[NEW])};
    if (!range_len(lines[OLD]) && !range_len(lines[NEW]))
        return;
    VEC_PUSH(&diff->edits, edit_of_layout(sources, numbers, lines));
    member_diff_add_candidate(diff, lines, diff->edits.len - 1);
    if (range_len(lines[OLD]) != range_len(lines[NEW]))
        return;
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < range_len(lines[side]); i++)
            diff->lines[side].items[lines[side].first + i].partner = lines[!side].first + i;
}

static void find_reformatting(struct member_diff *diff, const struct source sources[2])
{
    for (size_t i = 1; i < sources[OLD].statements.len; i++) {
        const struct statement *old = &sources[OLD].statements.items[i];
        if (old->partner == NO_PARTNER || !old->partner)
            continue;
        const struct statement *new = &sources[NEW].statements.items[old->partner];
        if (old[-1].partner == old->partner - 1) /* the blank lines before it */
            offer_layout(diff, sources,
                         (struct range[]){{old[-1].lines.end, old->lines.first},
                                          {new[-1].lines.end, new->lines.first}});
        offer_layout(diff, sources, (struct range[]){old->lines, new->lines});
    }
}

void fold_inspect(struct member_diff *diff, const struct pair *pair, const struct source sources[2],
                  bool code_only, struct arena *arena)
{
    member_diff_init(diff, pair->change, sources, code_only);
    if (!code_only)
        find_reformatting(diff, sources);
    find_edits(diff, sources, arena);
}

static bool must_show(const struct member_diff *diff, const struct pins *pins,
                      const struct changed_line *changed)
{
    struct line unmoved = {.origin = changed->line->origin};
    return (diff->has_shebang && changed->number == 1) ||
           pins_hold_line(pins, diff->change, &unmoved, changed->number);
}

/* Refuses what a finding needs, and what a move has hidden since. */
static void refuse_candidates(struct member_diff *diff, const struct pins *pins)
{
    bool may_show = diff->has_shebang || pins_hold_any(pins, diff->change);
    for (size_t i = 0; i < diff->candidates.len; i++) {
        struct candidate *candidate = &diff->candidates.items[i];
        for (enum side side = OLD; side <= NEW; side++)
            for (struct range at = candidate->lines[side]; range_len(at); at.first++) {
                const struct changed_line *changed = &diff->lines[side].items[at.first];
                candidate->refused |= (diff->code_only && changed->line->role != ROLE_CODE) ||
                                      (may_show && must_show(diff, pins, changed));
            }
    }
}

static void hide_folded_lines(const struct member_diff *diff)
{
    for (enum side side = OLD; side <= NEW; side++) {
        for (size_t i = 0; i < diff->lines[side].len; i++) {
            const struct changed_line *changed = &diff->lines[side].items[i];
            const struct changed_line *others = diff->lines[!side].items;
            bool paired = changed->partner != NO_PARTNER && others[changed->partner].folded &&
                          others[changed->partner].block == changed->block;
            if (changed->folded)
                changed->line->hidden = paired ? LINE_HIDDEN_PAIR : LINE_HIDDEN;
        }
    }
}

void fold_finish(struct member_diff *diffs, const struct pair *pairs, size_t count,
                 const struct pins *pins, struct wheel_report *report)
{
    for (size_t i = 0; i < count; i++) {
        if (!diffs[i].change)
            continue;
        diffs[i].change = pairs[i].change; /* it has since moved into the report */
        diffs[i].is_aside = pairs[i].is_test || pairs[i].new->place.language == LANGUAGE_MESSAGES;
        refuse_candidates(&diffs[i], pins);
    }
    tally_edits(diffs, count, report);
    for (size_t i = 0; i < count; i++) {
        hide_folded_lines(&diffs[i]);
        member_diff_release(&diffs[i]);
    }
}
