/* git whl review: one report on the wheels of a commit, a range or the index. */
#include "cli/commands.h"
#include "cli/user_pager.h"
#include "git/repo/range.h"
#include "git/repo/work_tree.h"
#include "run/changeset.h"

static bool list_changes(const struct arguments *arguments, struct revision_range *range,
                         struct range_changes *changes, struct arena *arena, struct error *error)
{
    const char *const *operands = arguments->operands.items;
    const char *revision = arguments->operands.len ? operands[0] : NULL;
    if (arguments->operands.len > 1)
        return FAIL(error, "review takes one commit or range, as in '%s..%s'; paths go after '--'",
                    operands[0], operands[1]);
    bool has_work_tree, cached = arguments_has(arguments, OPTION_CACHED);
    if (!repository_find(&has_work_tree, error))
        return false;
    if (cached && !has_work_tree)
        return FAIL(error, "--cached needs a work tree");
    return range_resolve(range, revision, cached, arena, error) &&
           range_changes_list(changes, range, error) &&
           range_changes_narrow(changes, range, arguments->after_dashes.items,
                                arguments->after_dashes.len, error);
}

static void review(struct run *run, const struct revision_range *range,
                   const struct range_changes *changes)
{
    const struct map *paths = changes->is_narrowed ? &changes->chosen : NULL;
    struct reports reports = {0};
    changeset_run(&(struct changeset){.listed = &changes->listed,
                                      .whole = &changes->listed,
                                      .tree = range->new,
                                      .paths = paths,
                                      .table_from = 1},
                  run, &reports);
    struct user_pager pager = {0};
    user_pager_begin_output(&pager, run);
    reports_print(&reports, run, range->title, true);
    out_flush(&run->out);
    user_pager_finish(&pager);
    reports_release(&reports);
    for (size_t i = 0; i < changes->unmerged.len; i++) {
        if (paths && !map_get(paths, changes->unmerged.items[i]))
            continue;
        complain("%.*s is not reviewed: it is unmerged; resolve the conflict and git add it",
                 STR_ARG(changes->unmerged.items[i]));
        run->failed = true;
    }
}

/* The file of -o is opened from where the user is, and only once the revisions have proved good. */
static int open_and_review(const struct arguments *arguments, const struct revision_range *range,
                           const struct range_changes *changes)
{
    struct run run;
    struct error error;
    if (!run_open(&run, arguments))
        return EXIT_TROUBLE;
    if (work_tree_enter(&error)) {
        review(&run, range, changes);
    } else {
        complain("%s", error.text);
        run.failed = true;
    }
    return run_close(&run);
}

int command_review(const struct arguments *arguments)
{
    struct arena arena = {0};
    struct revision_range range;
    struct range_changes changes = {0};
    struct error error;
    int status = list_changes(arguments, &range, &changes, &arena, &error)
                     ? open_and_review(arguments, &range, &changes)
                     : complain("%s", error.text);
    range_changes_release(&changes);
    arena_release(&arena);
    return status;
}
