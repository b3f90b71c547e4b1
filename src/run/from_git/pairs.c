#include "run/from_git/pairs.h"

#include "git/repo/tree.h"
#include "run/from_git/advice.h"

/* The same id shows that `whole` is of this diff. A partner that is shown has a pair of its own. */
static void complete_halves(struct wheel_changes *shown, const struct wheel_changes *whole)
{
    struct map paths = {0};
    for (size_t i = 0; i < shown->list.len; i++) {
        map_put(&paths, shown->list.items[i].old.path, i);
        map_put(&paths, shown->list.items[i].new.path, i);
    }
    for (size_t i = 0; i < shown->list.len; i++) {
        struct wheel_change *half = &shown->list.items[i];
        const struct wheel_change *pair =
            wheel_change_is_half(half) ? pair_of_half(whole, wheel_change_path(half)) : NULL;
        if (pair &&
            (git_file_matches(&pair->old, &half->old) ||
             git_file_matches(&pair->new, &half->new)) &&
            !map_get(&paths, (half->old.mode ? pair->new : pair->old).path))
            *half = *pair;
    }
    map_release(&paths);
}

void diff_pairs_make(struct diff_pairs *pairs, struct caller_diff *diff,
                     struct diff_listing listing)
{
    *pairs = (struct diff_pairs){0};
    if (!listing.is_paired)
        wheel_changes_pair(listing.listed, &pairs->shown);
    for (size_t i = 0; listing.is_paired && i < listing.listed->list.len; i++)
        VEC_PUSH(&pairs->shown.list, listing.listed->list.items[i]);
    if (listing.whole)
        wheel_changes_pair(listing.whole, &pairs->whole);
    if (listing.completes_halves)
        complete_halves(&pairs->shown, &pairs->whole);
    advice_gather(&pairs->notes, diff, &pairs->shown, &pairs->whole, listing.in_doubt);
    if (wheel_changes_have_addition(&pairs->shown))
        wheel_changes_pair_with_kept(&pairs->shown, listing.whole ? listing.whole : listing.listed,
                                     caller_diff_tree(diff));
}

void diff_pairs_compare(const struct diff_pairs *pairs, struct caller_diff *diff,
                        struct changeset set, struct reports *reports)
{
    set.is_paired = true;
    set.whole = pairs->whole.list.len ? &pairs->whole : &pairs->shown;
    set.cut = diff->cut;
    changeset_run(&set, &diff->run, reports);
    for (size_t i = 0; i < reports->wheels.len; i++)
        advice_give(buf_str(&pairs->notes), wheel_change_path(&set.listed->list.items[i]),
                    &reports->wheels.items[i]);
}

void diff_pairs_print(const struct diff_pairs *pairs, struct caller_diff *diff,
                      const struct wheel_change *pair, struct changeset set, struct out *out)
{
    struct wheel_changes one = {0};
    struct reports reports = {0};
    VEC_PUSH(&one.list, *pair);
    set.listed = &one;
    diff_pairs_compare(pairs, diff, set, &reports);
    render_text_wheel(out, reports.wheels.items, reports.options.items);
    out_flush(out);
    reports_release(&reports);
    wheel_changes_release(&one);
}

void diff_pairs_release(struct diff_pairs *pairs)
{
    wheel_changes_release(&pairs->shown);
    wheel_changes_release(&pairs->whole);
    buf_release(&pairs->notes);
}
