#include "compare/fold.h"

#include "compare/fold/edits.h"
#include "compare/fold/pins.h"
#include "compare/fold/reformat.h"
#include "compare/fold/tally.h"

struct folding {
    size_t pair_count;
    struct member_diff *diffs; /* by pair; `change` is NULL where none was made */
};

struct folding *fold_start(size_t pair_count)
{
    struct folding *folding = xmalloc(sizeof *folding);
    *folding = (struct folding){pair_count, xcalloc(pair_count, sizeof *folding->diffs)};
    return folding;
}

/* Whether a reader would be shown all the hunks of its own text. */
static bool is_in_sight(const struct member_change *change)
{
    return change->body.kind == BODY_TEXT && change->body.hunks.len && !change->explained;
}

static bool is_modified(const struct member_change *change)
{
    return change->status == MEMBER_CHANGED || change->status == MEMBER_RENAMED;
}

static void refuse_line(struct member_diff *diff, enum side side, uint32_t index)
{
    for (size_t i = 0; i < diff->candidates.len; i++) {
        struct candidate *candidate = &diff->candidates.items[i];
        candidate->refused |=
            candidate->lines[side].first <= index && index < candidate->lines[side].end;
    }
}

/* A shebang is no comment to the kernel, which also minds its line end and what stands before it.
 */
static void keep_shebang_in_sight(struct member_diff *diff, struct str old, struct str new)
{
    if (!str_starts(old, STR("#!")) && !str_starts(new, STR("#!")))
        return;
    for (enum side side = OLD; side <= NEW; side++)
        if (diff->lines[side].len && diff->lines[side].items->number == 1)
            refuse_line(diff, side, 0);
}

/* The unchanged end of a member needs no reading, if both sides enter it at the same statement. */
static void read_python(const struct member_diff *diff, struct pair *pair, struct source sources[2])
{
    const struct python_file *old = pair_python(pair, OLD), *new = pair_python(pair, NEW);
    uint32_t tail = UINT32_MAX;
    for (enum side side = OLD; side <= NEW; side++) {
        size_t count = diff->lines[side].len;
        uint32_t last = count ? diff->lines[side].items[count - 1].number : 0;
        tail = (uint32_t)min_size(tail, source_line_count(&sources[side]) - last);
    }
    if (source_read_python(&sources[OLD], old, tail) !=
        source_read_python(&sources[NEW], new, tail)) {
        source_read_python(&sources[OLD], old, 0);
        source_read_python(&sources[NEW], new, 0);
    }
}

static void member_diff_texts(struct member_diff *diff, struct pair *pair, struct arena *arena)
{
    struct str old = pair->old_content.bytes, new = pair->new_content.bytes;
    struct source sources[2];
    source_init(&sources[OLD], old);
    source_init(&sources[NEW], new);
    if (language_is_python(pair->old->place.language) &&
        language_is_python(pair->new->place.language))
        read_python(diff, pair, sources);
    if (sources[OLD].is_python && sources[NEW].is_python)
        find_reformatting(diff, sources);

    /* Where only one side can be read as Python, any of the changes may be the cause. */
    if (sources[OLD].is_python == sources[NEW].is_python)
        find_edits(diff, sources, arena);
    keep_shebang_in_sight(diff, old, new);
    source_release(&sources[OLD]);
    source_release(&sources[NEW]);
}

void fold_inspect(struct folding *folding, struct pair *pair, struct arena *arena)
{
    if (!is_modified(pair->change) || !is_in_sight(pair->change))
        return;
    struct str old = pair->old_content.bytes, new = pair->new_content.bytes;
    if (max_size(old.len, new.len) >= PYTHON_MAX_BYTES)
        return;

    /* Under another encoding, no line need mean what it did. */
    if (!str_eq(python_declared_encoding(old), python_declared_encoding(new)))
        return;
    struct member_diff *diff = &folding->diffs[pair->index];
    member_diff_init(diff, pair->change);
    member_diff_texts(diff, pair, arena);
}

static void refuse_pinned(struct member_diff *diff, const struct pins *pins)
{
    for (size_t i = 0; i < diff->candidates.len; i++) {
        struct candidate *candidate = &diff->candidates.items[i];
        for (enum side side = OLD; side <= NEW; side++) {
            const struct changed_line *lines = diff->lines[side].items;
            struct range range = candidate->lines[side];
            if (!range_len(range))
                continue;
            struct line_span span = {lines[range.first].number, lines[range.end - 1].number};
            candidate->refused |= pins_touch(pins, diff->change, side, span);
        }
    }
}

static void hide_folded_lines(const struct member_diff *diff)
{
    for (enum side side = OLD; side <= NEW; side++) {
        for (size_t i = 0; i < diff->lines[side].len; i++) {
            const struct changed_line *changed = &diff->lines[side].items[i];
            const struct changed_line *partner =
                changed->partner == NO_PARTNER ? NULL : &diff->lines[!side].items[changed->partner];
            bool paired = partner && partner->folded && partner->block == changed->block;
            changed->line->group = (uint8_t)changed->zone;
            if (changed->folded)
                changed->line->hidden = paired ? LINE_HIDDEN_PAIR : LINE_HIDDEN;
        }
    }
}

static void fold_modified(struct folding *folding, const struct pair *pairs,
                          const struct pins *pins, struct wheel_report *report)
{
    for (size_t i = 0; i < folding->pair_count; i++) {
        struct member_diff *diff = &folding->diffs[i];
        if (diff->change) /* it has since moved into the report */
            diff->change = pairs[i].change;
        if (diff->change && !is_in_sight(diff->change))
            member_diff_release(diff);
        refuse_pinned(diff, pins);
    }
    tally_edits(folding->diffs, folding->pair_count, report);
    for (size_t i = 0; i < folding->pair_count; i++) {
        hide_folded_lines(&folding->diffs[i]);
        member_diff_release(&folding->diffs[i]);
    }
}

static void rank_and_fold_deleted(struct wheel_report *report)
{
    for (size_t i = 0; i < report->member_count; i++) {
        struct member_change *change = &report->members[i];
        change->rank = area_of(member_change_path(change));
        if (change->status == MEMBER_DELETED && is_in_sight(change))
            change->folded = change->deleted;
    }
}

void fold_finish(struct folding *folding, const struct pair *pairs, struct wheel_report *report)
{
    struct pins pins;
    pins_init(&pins, report);
    fold_modified(folding, pairs, &pins, report);
    rank_and_fold_deleted(report);
    report->is_folded = true;
    pins_release(&pins);
    free(folding->diffs);
    free(folding);
}
