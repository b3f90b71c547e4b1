/* The wheels that change over a range. Git's plumbing lists them, so no setting can hide one. */
#include "git/repo/ask.h"
#include "git/repo/range.h"

/* Appends the output of git, run with the words of `start`, of `options` and the pathspecs. */
static bool run_list(const char *const *start, const char *const *options,
                     const char *const *pathspecs, size_t count, struct buf *output,
                     struct error *error)
{
    VEC(const char *) args = {0};
    while (*start)
        VEC_PUSH(&args, *start++);
    while (*options)
        VEC_PUSH(&args, *options++);
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(&args, pathspecs[i]);
    VEC_PUSH(&args, NULL);
    bool listed = git_run(args.items, output, error) == 0;
    VEC_RELEASE(&args);
    return listed;
}

/* Appends git's list for the range, in the form that `option` asks for. */
static bool run_diff(const struct revision_range *range, const char *option,
                     const char *const *pathspecs, size_t count, struct buf *output,
                     struct error *error)
{
    struct buf empty_tree = {0};
    if (!range->old)
        git_ask(GIT_ARGS("hash-object", "-t", "tree", "--stdin"), &empty_tree, NULL);
    const char *old = range->old ? range->old : buf_cstr(&empty_tree);
    const char *const *start =
        range->new            ? GIT_ARGS("diff-tree", "-r", old, range->new)
        : range->is_work_tree ? GIT_ARGS("diff-index", old)
                              : GIT_ARGS("diff-index", "--cached", "--ita-invisible-in-index", old);
    /* A commit's own .gitmodules could otherwise hide a submodule. */
    bool listed = run_list(
        start,
        GIT_ARGS(option, "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none", "--"),
        pathspecs, count, output, error);
    buf_release(&empty_tree);
    return listed;
}

static void find_unmerged(struct range_changes *changes, struct str raw)
{
    for (struct str fields, path; str_next(&raw, '\0', &fields) && str_next(&raw, '\0', &path);)
        if (str_ends(fields, STR(" U")) && str_ends(path, STR(".whl")))
            VEC_PUSH(&changes->unmerged, arena_str(&changes->listed.arena, path));
}

bool range_changes_list(struct range_changes *changes, const struct revision_range *range,
                        struct error *error)
{
    *changes = (struct range_changes){0};
    struct buf raw = {0};
    bool listed = run_diff(range, "--raw", NULL, 0, &raw, error);
    struct str rest = buf_str(&raw);
    find_unmerged(changes, rest);
    wheel_changes_parse_raw(&changes->listed, &rest);
    buf_release(&raw);
    return listed;
}

bool range_changes_narrow(struct range_changes *changes, const struct revision_range *range,
                          const char *const *pathspecs, size_t count, struct error *error)
{
    if (!count)
        return true;
    struct buf paths = {0};
    bool listed = run_diff(range, "--name-only", pathspecs, count, &paths, error);
    if (listed && range->is_work_tree)
        listed = run_list(GIT_ARGS("ls-files", "--others", "--exclude-standard"),
                          GIT_ARGS("--full-name", "-z", "--"), pathspecs, count, &paths, error);
    changes->is_narrowed = true;
    for (struct str rest = buf_str(&paths), path; str_next(&rest, '\0', &path);)
        map_put(&changes->chosen, arena_str(&changes->listed.arena, path), 0);
    buf_release(&paths);
    return listed;
}

void range_changes_release(struct range_changes *changes)
{
    wheel_changes_release(&changes->listed);
    VEC_RELEASE(&changes->unmerged);
    map_release(&changes->chosen);
}
