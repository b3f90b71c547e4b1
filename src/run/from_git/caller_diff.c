#include "run/from_git/caller_diff.h"

#include <errno.h>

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
    if (git->is_status)
        git_caller_follow_status(&diff->caller, &diff->run.config, &diff->run.arena);
    diff->cut = git_caller_cut_folder(&diff->caller, &diff->run.config, &diff->run.arena);
}

int caller_diff_close(struct caller_diff *diff)
{
    out_flush(&diff->run.out);
    int failure = diff->run.out.error, status = run_close(&diff->run);
    arguments_release(&diff->flags);
    git_caller_release(&diff->caller);
    return failure && failure != EPIPE ? status : 0;
}

void caller_diff_add(const struct caller_diff *diff, struct wheel_changes *changes,
                     struct wheel_change printed)
{
    wheel_changes_add(changes, git_change_from_top(printed, diff->cut, &changes->arena));
}

bool caller_diff_is_narrowed(const struct caller_diff *diff)
{
    const struct git_command *git = &diff->caller.command;
    return git_command_has_paths(git) || git->diff_filter || git->doubt || diff->cut.len;
}

bool caller_diff_has_driver(const struct caller_diff *diff)
{
    return git_command_allows_driver(&diff->caller.command) &&
           git_config_find(&diff->run.config, "diff.whl.command");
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
static const char *find_old_end(const struct git_command *git, struct arena *arena)
{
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
    git_run(args.items, &ids, NULL);
    const char *first = NULL, *last = NULL, *start = NULL;
    for (struct str rest = buf_str(&ids), id; !(start && first) && str_next(&rest, '\n', &id);) {
        const char **end = str_eat(&id, STR("^")) ? &start : first ? &last : &first;
        *end = arena_str(arena, id).ptr;
    }
    if (from_base && first &&
        git_ask(GIT_ARGS("merge-base", first, last ? last : "HEAD"), &ids, NULL))
        start = arena_str(arena, buf_str(&ids)).ptr;
    buf_release(&ids);
    VEC_RELEASE(&args);
    return start ? start : first;
}

/* A stash may be named by its number alone. */
static const char *name_stash(const struct git_command *git, struct arena *arena)
{
    const char *name = "0";
    uint64_t number;
    for (size_t i = 0; i < git->words.len; i++)
        if (git->words.items[i].role == WORD_REVISION)
            name = git->words.items[i].text;
    return str_to_u64(str_from(name), &number) ? arena_printf(arena, "stash@{%s}", name).ptr : name;
}

const char *caller_diff_tree(struct caller_diff *diff)
{
    const struct git_command *git = &diff->caller.command;
    if (git->verb == GIT_STASH_SHOW)
        return name_stash(git, &diff->run.arena);
    if (git->verb != GIT_DIFF)
        return diff->commit.hex;
    return git_command_endpoints(git) ? find_old_end(git, &diff->run.arena) : NULL;
}

struct str caller_diff_printed(const struct caller_diff *diff, struct str path)
{
    str_eat(&path, diff->cut);
    return path;
}

void caller_diff_say(struct caller_diff *diff, struct str old_path, struct str new_path,
                     struct str sentence)
{
    struct settings settings = run_settings(&diff->run, NULL, new_path);
    render_text_message(&diff->run.out, caller_diff_printed(diff, old_path),
                        caller_diff_printed(diff, new_path), &sentence, 1, &settings.render);
}
