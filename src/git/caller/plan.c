#include "git/caller/plan.h"

#include <unistd.h>

/* In the file, a diff is this, its raw list, and its marks. */
struct diff_head {
    uint64_t raw_size, mark_count;
    struct commit_id commit;
};

/* Mark i is about listed change i and about pair i. A change makes at most two pairs. */
enum {
    OLD_CALLED = 1,
    NEW_CALLED = 2,
    PAIR_PRINTED = 4,
    MARKS_PER_CHANGE = 2,
};

static bool read_at(const struct plan *plan, uint64_t offset, void *into, size_t size)
{
    return pread(plan->file.fd, into, size, (off_t)offset) == (ssize_t)size;
}

static bool write_at(const struct plan *plan, uint64_t offset, const void *bytes, size_t size)
{
    return pwrite(plan->file.fd, bytes, size, (off_t)offset) == (ssize_t)size;
}

static void release_diff(struct plan_diff *diff)
{
    wheel_changes_release(&diff->listed);
    buf_release(&diff->marks);
}

static bool read_block(const struct plan *plan, uint64_t *offset, uint64_t size, struct buf *into)
{
    if (size > plan->state.end - *offset || !read_at(plan, *offset, buf_reserve(into, size), size))
        return false;
    into->len += size;
    *offset += size;
    return true;
}

/* Loads the diff at the cursor. */
static bool load_diff(struct plan *plan)
{
    struct plan_diff *diff = &plan->diff;
    release_diff(diff);
    struct diff_head head;
    struct buf raw = {0};
    diff->end = plan->state.cursor + sizeof head;
    bool loaded = diff->end <= plan->state.end &&
                  read_at(plan, plan->state.cursor, &head, sizeof head) &&
                  read_block(plan, &diff->end, head.raw_size, &raw) &&
                  read_block(plan, &diff->end, head.mark_count, &diff->marks);
    if (loaded) {
        struct str rest = buf_str(&raw);
        wheel_changes_parse_raw(&diff->listed, &rest);
        diff->commit = head.commit;
        diff->commit.hex[sizeof diff->commit.hex - 1] = '\0';
    }
    buf_release(&raw);
    return loaded && diff->marks.len == MARKS_PER_CHANGE * diff->listed.list.len;
}

static bool append_diff(struct plan *plan, const struct commit_id *commit,
                        const struct wheel_changes *changes)
{
    struct diff_head head;
    memset(&head, 0, sizeof head);
    struct buf record = {0};
    buf_fill(&record, 0, sizeof head);
    wheel_changes_format_raw(changes, &record);
    head.raw_size = record.len - sizeof head;
    head.mark_count = MARKS_PER_CHANGE * changes->list.len;
    head.commit = *commit;
    memcpy(record.ptr, &head, sizeof head);
    buf_fill(&record, 0, head.mark_count);
    bool written = write_at(plan, plan->state.end, record.ptr, record.len);
    plan->state.end += written ? record.len : 0;
    buf_release(&record);
    return written;
}

/* Takes in the `number`th diff of a replay. False if the history has moved since the last one. */
static bool take_diff(struct plan *plan, uint64_t number, const struct commit_id *commit,
                      const struct wheel_changes *changes)
{
    struct plan_state *state = &plan->state;
    if (number <= state->diffs_read)
        return number < state->diffs_read || strcmp(commit->hex, state->last_commit.hex) == 0;
    state->diffs_read = number;
    state->last_commit = *commit;
    return !changes->list.len || append_diff(plan, commit, changes);
}

/*
 * Replays from the start, to the next diff with wheels and at least twice as far as before. So the
 * first call of a long log waits little, and all replays together cost a few times the last.
 */
static bool extend(struct plan *plan, const struct git_command *command)
{
    enum {
        FEWEST_DIFFS = 16
    };
    struct plan_state *state = &plan->state;
    struct replay replay;
    if (state->complete || !replay_start(&replay, command))
        return false;
    uint64_t old_end = state->end, goal = max_size(2 * state->diffs_read, FEWEST_DIFFS);
    for (uint64_t number = 1; !state->complete && (number <= goal || state->end == old_end);
         number++) {
        struct commit_id commit;
        struct wheel_changes changes = {0};
        state->complete =
            !replay_next(&replay, &commit, &changes) || !take_diff(plan, number, &commit, &changes);
        wheel_changes_release(&changes);
    }
    replay_stop(&replay);
    return state->end > old_end;
}

/* Git makes one call for it. For a file that becomes a link, it makes a deletion and an addition.
 */
static bool is_in_place(const struct wheel_change *change)
{
    return change->old.mode && change->new.mode && !wheel_change_is_pair(change) &&
           change->old.mode >> 12 == change->new.mode >> 12;
}

/* The mark of the listed change that has this side of the call and awaits it; or NULL. */
static char *find_side(struct plan_diff *diff, const struct wheel_change *call, int side)
{
    for (size_t i = 0; i < diff->listed.list.len; i++) {
        const struct wheel_change *change = &diff->listed.list.items[i];
        bool same = side == OLD_CALLED
                        ? !change->copied && git_file_matches(&change->old, &call->old)
                        : git_file_matches(&change->new, &call->new);
        if (same && !(diff->marks.ptr[i] & side) && is_in_place(change) == is_in_place(call))
            return &diff->marks.ptr[i];
    }
    return NULL;
}

/* Ticks off the call's sides, if the diff has them all. */
static bool claim(struct plan_diff *diff, const struct wheel_change *call)
{
    char unlisted = 0;
    char *old = git_file_is_wheel(&call->old) && !call->copied ? find_side(diff, call, OLD_CALLED)
                                                               : &unlisted;
    char *new = git_file_is_wheel(&call->new) ? find_side(diff, call, NEW_CALLED) : &unlisted;
    if (!old || !new)
        return false;
    *old |= OLD_CALLED;
    *new |= NEW_CALLED;
    return true;
}

static bool is_untouched(const struct plan_diff *diff)
{
    for (size_t i = 0; i < diff->marks.len; i++)
        if (diff->marks.ptr[i])
            return false;
    return true;
}

static bool advance_to(struct plan *plan, const struct git_command *command,
                       const struct wheel_change *call)
{
    for (;; plan->state.cursor = plan->diff.end, plan->state.memo_size = 0) {
        if ((plan->state.cursor == plan->state.end && !extend(plan, command)) || !load_diff(plan))
            return false;
        plan->is_first_call = is_untouched(&plan->diff);
        if (claim(&plan->diff, call))
            return true;
    }
}

/* A counter that has not risen shows that the file is from an earlier git with the same name. */
static void load_state(struct plan *plan, uint64_t number)
{
    struct plan_state *state = &plan->state;
    if (!read_at(plan, 0, state, sizeof *state) || state->last_call >= number) {
        memset(state, 0, sizeof *state);
        state->cursor = state->end = sizeof *state;
    }
    state->last_call = number;
}

/* A memo that cannot be read or written is worked out again. */
static void load_memo(struct plan *plan)
{
    size_t size = plan->state.memo_size;
    if (size && read_at(plan, plan->state.end, buf_reserve(&plan->memo, size), size))
        plan->memo.len = size;
    plan->state.memo_size = plan->memo.len;
}

static void save(struct plan *plan)
{
    struct str added = str_skip(buf_str(&plan->memo), plan->state.memo_size);
    if (added.len && write_at(plan, plan->state.end + plan->state.memo_size, added.ptr, added.len))
        plan->state.memo_size += added.len;
    const struct buf *marks = &plan->diff.marks;
    if (!plan->state.lost && !write_at(plan, plan->diff.end - marks->len, marks->ptr, marks->len))
        plan->state.lost = true;
    write_at(plan, 0, &plan->state, sizeof plan->state);
}

bool plan_open(struct plan *plan, const struct git_caller *caller, const struct wheel_change *call,
               uint64_t number)
{
    *plan = (struct plan){0};
    if (!scratch_open(&plan->file, caller))
        return false;
    load_state(plan, number);
    if (plan->state.lost || !advance_to(plan, &caller->command, call)) {
        plan->state.lost = true;
        plan_close(plan);
        return false;
    }
    wheel_changes_pair(&plan->diff.listed, &plan->paired);
    load_memo(plan);
    save(plan); /* now, because the comparison may end the program */
    return true;
}

bool plan_was_printed(const struct plan *plan, size_t pair)
{
    return plan->diff.marks.ptr[pair] & PAIR_PRINTED;
}

void plan_set_printed(struct plan *plan, size_t pair)
{
    plan->diff.marks.ptr[pair] |= PAIR_PRINTED;
}

static bool expects_no_call(const struct plan *plan)
{
    const struct plan_diff *diff = &plan->diff;
    if (plan->state.lost || !plan->state.complete || diff->end != plan->state.end)
        return false;
    for (size_t i = 0; i < diff->listed.list.len; i++) {
        const struct wheel_change *change = &diff->listed.list.items[i];
        if ((change->old.mode && !change->copied && !(diff->marks.ptr[i] & OLD_CALLED)) ||
            (change->new.mode && !(diff->marks.ptr[i] & NEW_CALLED)))
            return false;
    }
    return true;
}

void plan_close(struct plan *plan)
{
    save(plan);
    scratch_close(&plan->file, expects_no_call(plan));
    release_diff(&plan->diff);
    wheel_changes_release(&plan->paired);
    buf_release(&plan->memo);
}
