#include "run/from_git/planned.h"

bool planned_open(struct planned *planned, const struct caller_diff *diff, uint64_t number)
{
    *planned = (struct planned){.plan = {&diff->caller, diff->cut, .exact = !number}};
    return replay_is_possible(&diff->caller.command, &diff->run.config) &&
           plan_open(&planned->plan, number);
}

/* Each list is followed by a NUL, and so are the notes, none of which is empty. */
static void put_pairs(struct buf *memo, const struct diff_pairs *pairs)
{
    wheel_changes_format_raw(&pairs->shown, memo);
    buf_putc(memo, '\0');
    wheel_changes_format_raw(&pairs->whole, memo);
    buf_putc(memo, '\0');
    buf_add(memo, buf_str(&pairs->notes));
    buf_putc(memo, '\0');
}

static void take_pairs(struct str *memo, struct diff_pairs *pairs)
{
    wheel_changes_parse_raw(&pairs->shown, memo);
    *memo = str_skip(*memo, 1);
    wheel_changes_parse_raw(&pairs->whole, memo);
    *memo = str_skip(*memo, 1);
    for (struct str field; str_next(memo, '\0', &field) && field.len;)
        buf_add(&pairs->notes, (struct str){field.ptr, field.len + 1});
}

/* Textconv shows a half with its hidden partner, but only against a commit's first parent. */
static void make_pairs(struct planned *planned, struct caller_diff *diff)
{
    struct wheel_changes whole = {0};
    struct diff_pairs pairs;
    bool is_narrowed = caller_diff_is_narrowed(diff);
    if (is_narrowed)
        caller_diff_list_whole(diff, &whole);
    diff_pairs_make(&pairs, diff,
                    (struct diff_listing){
                        .listed = &planned->plan.diff.listed,
                        .whole = is_narrowed ? &whole : NULL,
                        .completes_halves = planned->plan.exact && !diff->caller.command.merges,
                    });
    put_pairs(&planned->plan.memo, &pairs);
    diff_pairs_release(&pairs);
    wheel_changes_release(&whole);
}

void planned_pair(struct planned *planned, struct caller_diff *diff)
{
    diff->commit = planned->plan.diff.commit;
    if (!planned->plan.memo.len)
        make_pairs(planned, diff);
    struct str rest = buf_str(&planned->plan.memo);
    take_pairs(&rest, &planned->pairs);
    planned->pairs_bytes = planned->plan.memo.len - rest.len;
    buf_add(&planned->memo, rest);
}

size_t planned_find(const struct planned *planned, const struct wheel_change *change, size_t from)
{
    for (size_t i = from; i < planned->pairs.shown.list.len; i++) {
        const struct wheel_change *pair = &planned->pairs.shown.list.items[i];
        if (git_file_matches(&pair->new, &change->new) ||
            (!pair->copied && !change->copied && git_file_matches(&pair->old, &change->old)))
            return i;
    }
    return SIZE_MAX;
}

void planned_close(struct planned *planned)
{
    struct buf *kept = &planned->plan.memo;
    buf_add(kept, str_skip(buf_str(&planned->memo), kept->len - planned->pairs_bytes));
    plan_close(&planned->plan);
    diff_pairs_release(&planned->pairs);
    buf_release(&planned->memo);
}
