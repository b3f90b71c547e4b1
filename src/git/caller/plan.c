#include "git/caller/plan.h"

#include <unistd.h>

/* In the file, a diff is this, its raw list, and its marks. */
struct diff_head {
    uint64_t raw_size, mark_count;
    struct commit_id commit;
    bool has_combined;
};

enum {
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
    wheel_changes_release(&plan->diff.listed);
    plan->marks.len = 0;
    struct diff_head head;
    struct buf raw = {0};
    plan->diff_end = plan->state.cursor + sizeof head;
    bool loaded = plan->diff_end <= plan->state.end &&
                  read_at(plan, plan->state.cursor, &head, sizeof head) &&
                  read_block(plan, &plan->diff_end, head.raw_size, &raw) &&
                  read_block(plan, &plan->diff_end, head.mark_count, &plan->marks);
    if (loaded) {
        struct str rest = buf_str(&raw);
        wheel_changes_parse_raw(&plan->diff.listed, &rest);
        plan->diff.commit = head.commit;
        plan->diff.commit.hex[sizeof head.commit.hex - 1] = '\0';
        plan->diff.has_combined = head.has_combined;
    }
    buf_release(&raw);
    if (plan->marks.len == MARKS_PER_CHANGE * plan->diff.listed.list.len)
        return loaded;
    wheel_changes_release(&plan->diff.listed);
    return false;
}

static bool append_diff(struct plan *plan, struct replayed_diff *diff)
{
    for (size_t i = 0; i < diff->listed.list.len; i++) {
        struct wheel_change *change = &diff->listed.list.items[i];
        *change = git_change_from_top(*change, plan->cut, &diff->listed.arena);
        struct git_file *late = plan->caller->command.reversed ? &change->old : &change->new;
        if (diff->may_have_unstored && late->mode && access(late->path.ptr, F_OK) == 0)
            late->id = STR("0");
    }
    struct diff_head head;
    memset(&head, 0, sizeof head);
    struct buf record = {0};
    buf_fill(&record, 0, sizeof head);
    wheel_changes_format_raw(&diff->listed, &record);
    head.raw_size = record.len - sizeof head;
    head.mark_count = MARKS_PER_CHANGE * diff->listed.list.len;
    head.commit = diff->commit;
    head.has_combined = diff->has_combined;
    memcpy(record.ptr, &head, sizeof head);
    buf_fill(&record, 0, head.mark_count);
    bool written = write_at(plan, plan->state.end, record.ptr, record.len);
    plan->state.end += written ? record.len : 0;
    buf_release(&record);
    return written;
}

/* Takes in the `number`th diff of a replay. False if the history has moved since the last one. */
static bool take_diff(struct plan *plan, uint64_t number, struct replayed_diff *diff)
{
    struct plan_state *state = &plan->state;
    if (number <= state->diffs_read)
        return number < state->diffs_read || strcmp(diff->commit.hex, state->last_commit.hex) == 0;
    state->diffs_read = number;
    state->last_commit = diff->commit;
    return !(diff->listed.list.len || (diff->has_combined && plan->exact)) ||
           append_diff(plan, diff);
}

/*
 * Replays from the start, to the next diff with wheels and at least twice as far as before. So the
 * first call of a long log waits little, and all replays together cost a few times the last.
 */
static bool extend(struct plan *plan)
{
    struct plan_state *state = &plan->state;
    struct replay replay;
    if (state->complete || !replay_start(&replay, &plan->caller->command, plan->exact))
        return false;
    uint64_t old_end = state->end, goal = max_size(2 * state->diffs_read, plan->exact ? 2 : 16);
    for (uint64_t number = 1; !state->complete && (number <= goal || state->end == old_end);
         number++) {
        struct replayed_diff diff = {0};
        state->complete =
            !replay_next(&replay, &diff) || !take_diff(plan, number, &diff) || !replay.running;
        wheel_changes_release(&diff.listed);
    }
    replay_stop(&replay);
    return state->end > old_end;
}

bool plan_advance(struct plan *plan)
{
    struct plan_state *state = &plan->state;
    if (state->lost)
        return false;
    state->cursor = plan->diff_end;
    state->memo_size = plan->memo.len = plan->marks.len = 0;
    wheel_changes_release(&plan->diff.listed);
    state->lost = (state->cursor == state->end && !extend(plan)) || !load_diff(plan);
    return !state->lost;
}

bool plan_open(struct plan *plan, uint64_t number)
{
    struct plan_state *state = &plan->state;
    if (!scratch_open(&plan->file, plan->caller))
        return false;
    /* A counter that has not risen shows that the file is from an earlier git with the same name.
     */
    if (!read_at(plan, 0, state, sizeof *state) || (number && state->last_call >= number)) {
        memset(state, 0, sizeof *state);
        plan->diff_end = state->cursor = state->end = sizeof *state;
    } else if (!load_diff(plan)) {
        state->lost = true;
    }
    state->last_call = number;

    /* A memo that cannot be read or written is worked out again. */
    size_t size = state->memo_size;
    if (size && read_at(plan, state->end, buf_reserve(&plan->memo, size), size))
        plan->memo.len = size;
    state->memo_size = plan->memo.len;
    return true;
}

size_t plan_first_due(const struct plan *plan, int *side)
{
    for (size_t i = 0; i < plan->diff.listed.list.len; i++) {
        const struct wheel_change *change = &plan->diff.listed.list.items[i];
        bool old_is_due = change->old.mode && (plan->exact || !change->copied) &&
                          !(plan->marks.ptr[i] & MARK_OLD_DONE);
        *side = old_is_due ? MARK_OLD_DONE : MARK_NEW_DONE;
        if (old_is_due || (change->new.mode && !(plan->marks.ptr[i] & MARK_NEW_DONE)))
            return i;
    }
    return SIZE_MAX;
}

bool plan_save(struct plan *plan)
{
    struct plan_state *state = &plan->state;
    struct str added = str_skip(buf_str(&plan->memo), state->memo_size);
    if (added.len && write_at(plan, state->end + state->memo_size, added.ptr, added.len))
        state->memo_size += added.len;
    struct str marks = buf_str(&plan->marks);
    bool saved = write_at(plan, plan->diff_end - marks.len, marks.ptr, marks.len);
    state->lost |= !saved;
    return write_at(plan, 0, state, sizeof *state) && saved;
}

void plan_close(struct plan *plan)
{
    int side;
    plan_save(plan);
    scratch_close(&plan->file, !plan->state.lost && plan->state.complete &&
                                   plan->diff_end == plan->state.end &&
                                   plan_first_due(plan, &side) == SIZE_MAX);
    wheel_changes_release(&plan->diff.listed);
    buf_release(&plan->marks);
    buf_release(&plan->memo);
}
