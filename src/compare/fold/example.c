#include "compare/fold/example.h"

enum {
    MAX_LINES = 4, /* of a side */
    MAX_WIDTH = 90,
};

/* From the least to the most harmful. */
enum flaw {
    FLAW_WIDE = 1,
    FLAW_OTHER_EDITS = 2,
    FLAW_PROSE = 4,
    FLAW_BLANK = 8,
    FLAW_ONE_SIDED = 16,
    FLAW_CUT = 32,
};

static const struct changed_line *first_line(const struct member_diff *diff,
                                             const struct edit *edit, enum side side)
{
    return range_len(edit->lines[side]) ? &diff->lines[side].items[edit->lines[side].first] : NULL;
}

/* How many of the edit's first lines can be shown as one side of a hunk. */
static uint32_t shown_count(const struct member_diff *diff, const struct edit *edit, enum side side)
{
    const struct changed_line *lines = first_line(diff, edit, side);
    uint32_t count = 0;
    while (count < min_size(range_len(edit->lines[side]), MAX_LINES) &&
           lines[count].number == lines->number + count)
        count++;
    return count;
}

static unsigned flaws_of_side(const struct member_diff *diff, const struct edit *edit,
                              enum side side)
{
    const struct changed_line *first = first_line(diff, edit, side);
    if (!first)
        return FLAW_ONE_SIDED;
    return (first->line->len > MAX_WIDTH ? FLAW_WIDE : 0) |
           (str_trim(changed_text(first)).len ? 0 : FLAW_BLANK) |
           (shown_count(diff, edit, side) < range_len(edit->lines[side]) ? FLAW_CUT : 0);
}

void example_consider(struct example *example, const struct member_diff *diff,
                      const struct candidate *candidate, const struct edit *edit)
{
    if (example->edit && !example->flaws)
        return;
    unsigned flaws = flaws_of_side(diff, edit, OLD) | flaws_of_side(diff, edit, NEW) |
                     (range_len(candidate->edits) > 1 ? FLAW_OTHER_EDITS : 0) |
                     (edit->in_prose ? FLAW_PROSE : 0);
    if (!example->edit || flaws < example->flaws)
        *example = (struct example){diff, edit, flaws};
}

struct hunk example_hunk(const struct example *example, struct arena *arena)
{
    const struct changed_line *firsts[2];
    uint32_t starts[2] = {0}, counts[2];
    struct line lines[2 * MAX_LINES];
    size_t len = 0;
    for (enum side side = OLD; side <= NEW; side++) {
        firsts[side] = first_line(example->diff, example->edit, side);
        counts[side] = shown_count(example->diff, example->edit, side);
        for (uint32_t i = 0; i < counts[side]; i++)
            lines[len++] = *firsts[side][i].line;
    }
    for (enum side side = OLD; side <= NEW; side++)
        if (firsts[side]) {
            starts[side] = firsts[side]->number;
            starts[!side] = firsts[!side] ? starts[!side] : firsts[side]->opposite;
        }
    return (struct hunk){starts[OLD],
                         counts[OLD],
                         starts[NEW],
                         counts[NEW],
                         .lines = arena_copy_array(arena, lines, len, sizeof *lines),
                         .line_count = len};
}
