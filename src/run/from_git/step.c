#include "run/from_git/step.h"

#include "run/from_git/appliable.h"

bool is_our_textconv(struct run *run, struct str driver)
{
    const char *key = arena_printf(&run->arena, "diff.%.*s.textconv", STR_ARG(driver)).ptr;
    return str_find(str_from(git_config_string(&run->config, key)), STR("whl")) != STR_NOT_FOUND;
}

bool prints_listed_changes(const struct caller_diff *diff)
{
    const struct git_command *git = &diff->caller.command;
    for (size_t i = 0; i < git->words.len; i++)
        if (git->words.items[i].role == WORD_REVISION && strchr(git->words.items[i].text, ':'))
            return false;
    return git->verb != GIT_OTHER && !git->no_index && !caller_diff_has_driver(diff);
}

bool steps_are_known(const struct caller_diff *diff)
{
    const struct git_command *git = &diff->caller.command;
    /* For this, newer gits make each diff twice. */
    bool has_dry_run = git->raw && (git->ignore_whitespace || git->drops_lines);
    return prints_listed_changes(diff) && !git->doubt && !has_dry_run;
}

struct str side_blob_id(const struct git_file *side, struct arena *arena)
{
    return git_id_is_zero(side->id) ? hash_file(side->path.ptr, arena) : side->id;
}

bool change_keeps_content(const struct wheel_change *change, struct arena *arena)
{
    return git_file_is_regular(&change->old) && git_file_is_regular(&change->new) &&
           str_eq(str_basename(change->old.path), str_basename(change->new.path)) &&
           str_eq(side_blob_id(&change->old, arena), side_blob_id(&change->new, arena));
}

/* The replay may not refresh the index, so it also lists files that were merely touched. */
static bool is_merely_touched(const struct wheel_change *change, struct arena *arena)
{
    return change->old.mode == change->new.mode && !wheel_change_is_pair(change) &&
           change_keeps_content(change, arena);
}

/* With a side that git does not convert, the two are "binary files", and neither is converted. */
static bool lets_git_call(struct run *run, const struct git_attributes *attributes,
                          const struct git_file *side)
{
    return !git_file_is_regular(side) ||
           (git_file_is_wheel(side) &&
            is_our_textconv(run, str_from(git_attributes_get(attributes, side->path, "diff"))));
}

/* Ticks off the sides of a new diff for which no call will come. */
static void pass_over_uncalled(struct plan *plan, struct run *run)
{
    const struct wheel_change *changes = plan->diff.listed.list.items;
    VEC(struct str) paths = {0};
    for (size_t i = 0; i < plan->diff.listed.list.len; i++) {
        VEC_PUSH(&paths, wheel_change_path(&changes[i]));
        if (wheel_change_is_pair(&changes[i]))
            VEC_PUSH(&paths, changes[i].old.path);
    }
    struct git_attributes attributes;
    git_attributes_load(&attributes, paths.items, paths.len);
    for (size_t i = 0; i < plan->diff.listed.list.len; i++) {
        const struct wheel_change *change = &changes[i];
        if (!lets_git_call(run, &attributes, &change->old) ||
            !lets_git_call(run, &attributes, &change->new) ||
            is_merely_touched(change, &run->arena))
            plan->marks.ptr[i] = MARK_OLD_DONE | MARK_NEW_DONE;
        plan->marks.ptr[i] |= (git_file_is_regular(&change->old) ? 0 : MARK_OLD_DONE) |
                              (git_file_is_regular(&change->new) ? 0 : MARK_NEW_DONE);
    }
    git_attributes_release(&attributes);
    VEC_RELEASE(&paths);
}

/* Behind a filter, the file is not the blob that the id names. */
static bool is_given(const struct git_file *side, struct str file, struct str bytes,
                     struct arena *arena)
{
    if (!str_eq(str_basename(file), str_basename(side->path)))
        return false;
    if (git_id_is_zero(side->id) && str_eq(file, side->path))
        return true;
    struct str id = side_blob_id(side, arena);
    if (is_blob_id_of(id, bytes))
        return true;
    struct buf filtered = {0};
    const char *path = arena_printf(arena, "--path=%s", side->path.ptr).ptr;
    bool same = git_run(GIT_ARGS("-c", "core.fsmonitor=", "cat-file", "--filters", path, id.ptr),
                        &filtered, NULL) == 0 &&
                str_eq(buf_str(&filtered), bytes);
    buf_release(&filtered);
    return same;
}

/* The calls for a combined diff are on no list, and could pass for those of a later commit. */
static size_t next_due(struct plan *plan, struct run *run, int *side)
{
    size_t at;
    while ((at = plan_first_due(plan, side)) == SIZE_MAX && plan_advance(plan)) {
        pass_over_uncalled(plan, run);
        plan->state.lost = plan->diff.has_combined;
    }
    return at;
}

static struct call_step step_at(const struct plan *plan, size_t at, bool is_new)
{
    const struct wheel_change *change = &plan->diff.listed.list.items[at];
    return (struct call_step){change, is_new ? &change->new : &change->old, is_new};
}

bool step_find(struct call_step *step, struct plan *plan, struct run *run, const char *file,
               struct str bytes)
{
    int side = 0;
    size_t at = next_due(plan, run, &side);
    if (!plan->state.lost) {
        *step = step_at(plan, at, side == MARK_NEW_DONE);
        if (is_given(step->side, str_from(file), bytes, &run->arena)) {
            plan->marks.ptr[at] |= step->is_new ? MARK_NEW_DONE : MARK_OLD_DONE;
            return true;
        }
    }
    plan->state.lost = true;
    for (at = 0; at < plan->diff.listed.list.len; at++) {
        *step = step_at(plan, at, true);
        if ((plan->marks.ptr[at] & (MARK_NEW_PROMISED | MARK_NEW_DONE)) == MARK_NEW_PROMISED &&
            is_given(step->side, str_from(file), bytes, &run->arena)) {
            plan->marks.ptr[at] |= MARK_NEW_DONE;
            return true;
        }
    }
    return false;
}
