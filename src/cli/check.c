/* git whl check: the wheels of a tree, judged as sets. */
#include <sys/stat.h>

#include "cli/commands.h"
#include "cli/user_pager.h"
#include "git/repo/ask.h"
#include "git/repo/work_tree.h"
#include "render/wheelhouse.h"
#include "run/sets/sets.h"

/* A folder of that name wins over a revision. `tree` is to hold the id of one. */
static bool choose_snapshot(const struct arguments *arguments, struct snapshot *snapshot,
                            struct buf *tree, struct error *error)
{
    const char *name = arguments->operands.len ? arguments->operands.items[0] : NULL;
    bool has_work_tree, cached = arguments_has(arguments, OPTION_CACHED);
    if (arguments->operands.len + cached > 1 || arguments->after_dashes.len)
        return FAIL(error, "check takes one revision, --cached or one folder");
    struct stat status;
    *snapshot = (struct snapshot){SNAPSHOT_FOLDER, name};
    if (name && stat(name, &status) == 0 && S_ISDIR(status.st_mode))
        return true;
    if (!repository_find(&has_work_tree, error))
        return name ? FAIL(error, "%s is not a folder, and there is no repository here", name)
                    : FAIL(error, "there is no repository here; name a folder, as in 'check .'");
    if (!name) {
        snapshot->kind = cached ? SNAPSHOT_INDEX : SNAPSHOT_WORK_TREE;
        return has_work_tree || FAIL(error, "there is no work tree; name a revision");
    }
    /* In two steps, as ^{tree} would become part of the text in ":/text". */
    bool found =
        git_ask(GIT_ARGS("rev-parse", "-q", "--verify", "--end-of-options", name), tree, NULL);
    buf_puts(tree, "^{tree}");
    char *object = str_dup(buf_str(tree));
    found = found && git_ask(GIT_ARGS("rev-parse", "-q", "--verify", object), tree, NULL);
    free(object);
    *snapshot = (struct snapshot){SNAPSHOT_REVISION, buf_cstr(tree)};
    return found || FAIL(error, "%s is neither a folder nor a revision", name);
}

static struct str title_of(const struct arguments *arguments, enum snapshot_kind kind)
{
    if (arguments->operands.len)
        return str_from(arguments->operands.items[0]);
    return kind == SNAPSHOT_INDEX ? STR("The index") : STR("The working tree");
}

static void check(struct run *run, struct snapshot snapshot)
{
    struct sets sets = {run, named_locks_of(run)};
    struct error error;
    if (snapshot.kind != SNAPSHOT_FOLDER && !work_tree_enter(&error)) {
        complain("%s", error.text);
        run->failed = true;
    } else if (sets_check(&sets, snapshot)) {
        struct render_options options = run_settings(run, NULL, STR_NONE).render;
        struct user_pager pager = {0};
        sets.houses.title = title_of(run->arguments, snapshot.kind);
        user_pager_begin_output(&pager, run);
        render_wheelhouses(&run->out, &sets.houses, &options);
        out_flush(&run->out);
        user_pager_finish(&pager);
    } else {
        run->failed = true;
    }
    sets_release(&sets);
}

int command_check(const struct arguments *arguments)
{
    const struct flag *format = arguments_find(arguments, OPTION_FORMAT);
    if (format && format->number != FORMAT_TEXT && format->number != FORMAT_JSON &&
        format->number != FORMAT_MARKDOWN)
        return complain("check has no format %s; it has text, json and markdown", format->text);
    struct snapshot snapshot;
    struct buf tree = {0};
    struct error error;
    struct run run;
    int status = EXIT_TROUBLE;
    if (!choose_snapshot(arguments, &snapshot, &tree, &error)) {
        complain("%s", error.text);
    } else if (run_open(&run, arguments)) {
        check(&run, snapshot);
        status = run_close(&run);
    }
    buf_release(&tree);
    return status;
}
