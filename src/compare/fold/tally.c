#include "compare/fold/tally.h"

#include "base/map.h"
#include "compare/fold/example.h"

/*
 * Refusing a candidate takes its support from its other edits, which may refuse more. Stopping
 * early keeps the time linear, and at worst lists a fold with a low count.
 */
enum {
    ROUNDS = 4
};

/* The candidates that hold something. One that holds it twice counts once. */
struct support {
    size_t count;
    size_t outside; /* of tests and translations */
    const struct candidate *last;
};

/* An edit in one kind of place. */
struct tally {
    struct support support;
    size_t entry;
};

/* An edit in any place. */
struct listing {
    struct support support;
    size_t times, members;
    const struct member_diff *last_member;
    struct example example;
};

struct census {
    struct map tally_ids, entry_ids;
    VEC(struct tally) tallies;
    VEC(struct listing) entries;
};

static void register_edit(struct census *census, struct edit *edit)
{
    edit->tally = (uint32_t)*map_put(&census->tally_ids, edit->key, census->tallies.len);
    if (edit->tally < census->tallies.len)
        return;
    struct str listed = str_head(edit->key, edit->listed_len);
    size_t entry = *map_put(&census->entry_ids, listed, census->entries.len);
    if (entry == census->entries.len)
        VEC_PUSH(&census->entries, (struct listing){0});
    VEC_PUSH(&census->tallies, (struct tally){.entry = entry});
}

static struct tally *tally_of(const struct census *census, const struct edit *edit)
{
    return &census->tallies.items[edit->tally];
}

static struct listing *entry_of(const struct census *census, const struct edit *edit)
{
    return &census->entries.items[tally_of(census, edit)->entry];
}

static void lend(struct support *support, const struct member_diff *diff,
                 const struct candidate *candidate)
{
    support->count += support->last != candidate;
    support->outside += support->last != candidate && !diff->is_aside;
    support->last = candidate;
}

static void count_support(struct census *census, const struct member_diff *diff)
{
    for (size_t i = 0; i < diff->candidates.len; i++) {
        const struct candidate *candidate = &diff->candidates.items[i];
        for (uint32_t j = candidate->edits.first; !candidate->refused && j < candidate->edits.end;
             j++) {
            lend(&tally_of(census, &diff->edits.items[j])->support, diff, candidate);
            lend(&entry_of(census, &diff->edits.items[j])->support, diff, candidate);
        }
    }
}

static size_t support_for(const struct member_diff *diff, const struct support *support)
{
    return diff->is_aside ? support->count : support->outside;
}

static bool is_repeated(const struct census *census, const struct member_diff *diff,
                        const struct edit *edit)
{
    if (edit->kind == FOLD_REFORMATTED || edit->kind == FOLD_LINE_ENDINGS)
        return true;
    if (!edit->in_prose)
        return support_for(diff, &tally_of(census, edit)->support) >= MIN_REPEATS;

    /* The same edit in code vouches for one in prose, but never the other way round. */
    return support_for(diff, &entry_of(census, edit)->support) >=
           (edit->kind == FOLD_LINE ? MIN_PROSE_REPEATS : MIN_REPEATS);
}

/* Refuses each candidate with an edit of its own, and says whether there was one. */
static bool refuse_odd_ones(const struct census *census, struct member_diff *diff)
{
    bool any = false;
    for (size_t i = 0; i < diff->candidates.len; i++) {
        struct candidate *candidate = &diff->candidates.items[i];
        for (uint32_t j = candidate->edits.first; !candidate->refused && j < candidate->edits.end;
             j++)
            if (!is_repeated(census, diff, &diff->edits.items[j]))
                any = candidate->refused = true;
    }
    return any;
}

static bool run_round(struct census *census, struct member_diff *diffs, size_t count)
{
    for (size_t i = 0; i < census->tallies.len; i++)
        census->tallies.items[i].support = (struct support){0};
    for (size_t i = 0; i < census->entries.len; i++)
        census->entries.items[i].support = (struct support){0};
    for (size_t i = 0; i < count; i++)
        count_support(census, &diffs[i]);
    bool any = false;
    for (size_t i = 0; i < count; i++)
        any |= refuse_odd_ones(census, &diffs[i]);
    return any;
}

static void fold_candidate(struct census *census, struct member_diff *diff,
                           const struct candidate *candidate)
{
    for (enum side side = OLD; side <= NEW; side++) {
        for (uint32_t i = candidate->lines[side].first; i < candidate->lines[side].end; i++)
            diff->lines[side].items[i].folded = true;
        diff->change->folded += range_len(candidate->lines[side]);
    }
    for (uint32_t i = candidate->edits.first; i < candidate->edits.end; i++) {
        const struct edit *edit = &diff->edits.items[i];
        struct listing *entry = entry_of(census, edit);
        entry->times += edit->times;
        entry->members += entry->last_member != diff;
        entry->last_member = diff;
        example_consider(&entry->example, diff, candidate, edit);
    }
}

static int compare_folds(const void *left, const void *right)
{
    const struct fold *a = left, *b = right;
    int order = COMPARE(b->count, a->count);
    order = order ? order : COMPARE(a->kind, b->kind);
    order = order ? order : str_cmp(a->old, b->old);
    order = order ? order : str_cmp(a->new, b->new);
    return order ? order : COMPARE(!a->old.ptr * 2 + !a->new.ptr, !b->old.ptr * 2 + !b->new.ptr);
}

static struct fold fold_of(const struct listing *entry, struct arena *arena)
{
    const struct str *text = entry->example.edit->text;
    return (struct fold){
        .kind = entry->example.edit->kind,
        .old = text[OLD].ptr ? arena_str(arena, text[OLD]) : STR_NONE,
        .new = text[NEW].ptr ? arena_str(arena, text[NEW]) : STR_NONE,
        .count = entry->times,
        .members = entry->members,
        .example_member = member_change_path(entry->example.diff->change),
        .example = example_hunk(&entry->example, arena),
    };
}

static void list_folds(const struct census *census, struct wheel_report *report)
{
    VEC(struct fold) folds = {0};
    for (size_t i = 0; i < census->entries.len; i++)
        if (census->entries.items[i].times)
            VEC_PUSH(&folds, fold_of(&census->entries.items[i], &report->arena));
    VEC_SORT(&folds, compare_folds);
    report->folds = arena_copy_array(&report->arena, folds.items, folds.len, sizeof *folds.items);
    report->fold_count = folds.len;
    VEC_RELEASE(&folds);
}

void tally_edits(struct member_diff *diffs, size_t count, struct wheel_report *report)
{
    struct census census = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < diffs[i].edits.len; j++)
            register_edit(&census, &diffs[i].edits.items[j]);
    for (int round = 0; round < ROUNDS && run_round(&census, diffs, count);)
        round++;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < diffs[i].candidates.len; j++)
            if (!diffs[i].candidates.items[j].refused)
                fold_candidate(&census, &diffs[i], &diffs[i].candidates.items[j]);
    list_folds(&census, report);
    map_release(&census.tally_ids);
    map_release(&census.entry_ids);
    VEC_RELEASE(&census.tallies);
    VEC_RELEASE(&census.entries);
}
