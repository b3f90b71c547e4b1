#include "run/from_git/caller_diff.h"

static void inherit(struct arguments *arguments, enum option_id id, const char *value)
{
    struct flag flag;
    struct error ignored;
    if (value && option_parse_value(id, value, &flag, &ignored))
        VEC_PUSH(&arguments->flags, flag);
}

void caller_diff_open(struct caller_diff *diff)
{
    *diff = (struct caller_diff){.flags.from_git = true};
    git_caller_find(&diff->caller);
    const struct git_command *git = &diff->caller.command;
    const char *color = git->output && !git->color ? "never" : git->color;
    inherit(&diff->flags, OPTION_CONTEXT, git->context);
    inherit(&diff->flags, OPTION_IGNORE_WHITESPACE, git->ignore_whitespace ? "true" : NULL);
    inherit(&diff->flags, OPTION_COLOR, color && !*color ? "always" : color);
    run_open(&diff->run, &diff->flags);
    diff->cut = git_caller_cut_folder(&diff->caller, &diff->run.config, &diff->run.arena);
}

void caller_diff_close(struct caller_diff *diff)
{
    run_close(&diff->run);
    arguments_release(&diff->flags);
    git_caller_release(&diff->caller);
}

void caller_diff_add(const struct caller_diff *diff, struct wheel_changes *changes,
                     struct wheel_change printed)
{
    struct arena arena = {0};
    printed.old.path = arena_printf(&arena, "%s%.*s", diff->cut.ptr, STR_ARG(printed.old.path));
    printed.new.path = arena_printf(&arena, "%s%.*s", diff->cut.ptr, STR_ARG(printed.new.path));
    wheel_changes_add(changes, printed);
    arena_release(&arena);
}

bool caller_diff_is_narrowed(const struct caller_diff *diff)
{
    const struct git_command *git = &diff->caller.command;
    return git_command_has_paths(git) || git->diff_filter || git->doubt || diff->cut.len;
}

void caller_diff_list_whole(const struct caller_diff *diff, struct wheel_changes *whole)
{
    const struct git_command *git = &diff->caller.command;
    if (git->verb == GIT_DIFF)
        replay_whole_diff(git, whole);
    else
        replay_commit(&diff->commit, git->reversed, whole);
}

/* Git spells every range out as its end, then perhaps other commits, then "^" and its start. */
struct revision_range caller_diff_ends(struct caller_diff *diff)
{
    const struct git_command *git = &diff->caller.command;
    VEC(const char *) args = {0};
    VEC_PUSH(&args, "rev-parse");
    VEC_PUSH(&args, "--revs-only");
    bool from_base = false;
    for (size_t i = 0; i < git->words.len; i++) {
        from_base |= strcmp(git->words.items[i].text, "--merge-base") == 0;
        if (git->words.items[i].role == WORD_REVISION)
            VEC_PUSH(&args, git->words.items[i].text);
    }
    VEC_PUSH(&args, NULL);
    struct buf ids = {0};
    if (git_command_endpoints(git))
        git_run(args.items, &ids, NULL);
    struct revision_range ends = {0};
    bool is_range = false;
    for (struct str rest = buf_str(&ids), id; !is_range && str_next(&rest, '\n', &id);) {
        is_range = str_eat(&id, STR("^"));
        const char *kept = arena_str(&diff->run.arena, id).ptr;
        if (is_range && ends.old)
            ends = (struct revision_range){kept, ends.old};
        else
            *(ends.old ? &ends.new : &ends.old) = kept;
        is_range &= ends.new != NULL;
    }
    if (from_base && ends.old &&
        git_ask(GIT_ARGS("merge-base", ends.old, ends.new ? ends.new : "HEAD"), &ids, NULL))
        ends.old = arena_str(&diff->run.arena, buf_str(&ids)).ptr;
    buf_release(&ids);
    VEC_RELEASE(&args);
    return ends;
}

void caller_diff_run(struct caller_diff *diff, struct changeset set, struct reports *reports)
{
    set.cut = diff->cut;
    if (diff->caller.command.verb != GIT_DIFF)
        set.tree = diff->commit.hex;
    else if (wheel_changes_have_addition(set.listed))
        set.tree = caller_diff_ends(diff).old;
    changeset_run(&set, &diff->run, reports);
}
