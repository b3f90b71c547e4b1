/* git whl review: one report on the wheels of a commit, a range, the index or the work tree. */
#include "cli/commands.h"
#include "cli/user_pager.h"
#include "git/repo/range.h"
#include "git/repo/tree.h"
#include "git/repo/work_tree.h"
#include "parse/wheel_name.h"
#include "run/conflicts.h"
#include "run/sets/sets.h"
#include "run/submodules.h"

struct review_command {
    struct run run;
    struct revision_range range;
    struct range_changes changes;
    struct submodule_options submodules;
    VEC(const char *) globs;
    VEC(struct str) unmerged; /* those that are selected */
    struct reports reports;
    struct sets sets;
    struct arena arena;
};

static bool resolve_range(struct review_command *review, const struct arguments *arguments,
                          struct error *error)
{
    const char *const *operands = arguments->operands.items;
    bool has_work_tree, cached = arguments_has(arguments, OPTION_CACHED);
    enum range_end end = arguments_has(arguments, OPTION_WORKTREE) ? END_WORK_TREE
                         : cached                                  ? END_INDEX
                                                                   : END_COMMIT;
    if (arguments->operands.len > 1)
        return FAIL(error, "review takes one commit or range, as in '%s..%s'; paths go after '--'",
                    operands[0], operands[1]);
    if (cached && end != END_INDEX)
        return FAIL(error, "--cached and --worktree cannot be used together");
    if (!repository_find(&has_work_tree, error))
        return false;
    if (end != END_COMMIT && !has_work_tree)
        return FAIL(error, "--%s needs a work tree", cached ? "cached" : "worktree");
    return range_resolve(&review->range, arguments->operands.len ? operands[0] : NULL, end,
                         &review->arena, error);
}

/* Pathspecs are read here, while the user's folder is still the current one. */
static bool list_changes(struct review_command *review, const struct arguments *arguments,
                         struct error *error)
{
    const char *const *pathspecs = arguments->after_dashes.items;
    size_t count = arguments->after_dashes.len;
    if (!range_changes_list(&review->changes, &review->range, error) ||
        !range_changes_narrow(&review->changes, &review->range, pathspecs, count, error))
        return false;
    struct buf folder = {0};
    if (count && review->changes.listed.submodules.len) {
        git_ask(GIT_ARGS("rev-parse", "--show-prefix"), &folder, NULL);
        review->submodules.pathspecs = pathspecs_parse(pathspecs, count, buf_str(&folder));
    }
    buf_release(&folder);
    return true;
}

static void compare_all(struct review_command *review, const struct changeset *set)
{
    sets_start_review(&review->sets, &review->range, set->listed);
    changeset_run(set, &review->run, &review->reports);
    sets_finish_review(&review->sets, &review->reports, set->paths || set->project);
    submodules_run(set, &review->submodules, &review->run, &review->reports);
    for (size_t i = 0; i < review->changes.unmerged.len; i++) {
        struct str path = review->changes.unmerged.items[i];
        if (changeset_chooses(set, &(struct wheel_change){.new = {GIT_MODE_FILE, path}}))
            VEC_PUSH(&review->unmerged, path);
        else
            review->reports.unselected++;
    }
    if (!review->unmerged.len)
        return;
    conflicts_run(set, review->unmerged.items, review->unmerged.len, &review->run,
                  &review->reports);
    review->range.title = arena_printf(&review->arena, "%s, with both sides of each conflict",
                                       review->range.title.ptr);
}

/* A project that is there and did not change is no mistake. */
static bool seek_project(const struct review_command *review, const struct changeset *set)
{
    struct sought project = {SOUGHT_PROJECT, set->project, .found = review->reports.wheels.len > 0};
    for (size_t i = 0; i < set->listed->list.len; i++)
        sought_offer(&project, wheel_path_project(wheel_change_path(&set->listed->list.items[i])));
    for (int source = 0; source < 2 && !project.found; source++) {
        struct wheel_files files;
        if (source == 0)
            wheel_files_list(&files, set->tree);
        else
            wheel_files_with_submodules(&files);
        for (size_t i = 0; i < files.list.len; i++)
            sought_offer(&project, wheel_path_project(files.list.items[i].path));
        wheel_files_release(&files);
    }
    return sought_finish(&project);
}

/* For pathspecs that match none of the wheels that changed. */
static void name_nearest_paths(const struct review_command *review, const struct changeset *set)
{
    const struct arguments *arguments = review->run.arguments;
    const struct wheel_changes *listed = set->listed;
    for (size_t i = 0; i < listed->list.len; i++)
        if (changeset_chooses(&(struct changeset){.paths = set->paths}, &listed->list.items[i]))
            return;
    for (size_t i = 0; i < arguments->after_dashes.len; i++) {
        struct sought path = {SOUGHT_PATH, arguments->after_dashes.items[i]};
        for (size_t j = 0; j < listed->list.len; j++)
            sought_offer(&path, wheel_change_path(&listed->list.items[j]));
        sought_finish(&path);
    }
    complain("after '--' come the paths of wheels; --member chooses members");
}

static void explain_selection(struct review_command *review, const struct changeset *set)
{
    if (set->paths && !review->reports.wheels.len && set->listed->list.len)
        name_nearest_paths(review, set);
    review->run.failed |= set->project && !seek_project(review, set);
    review->run.failed |= !sought_members_finish(set->members);
    for (size_t i = 0; i < review->unmerged.len; i++) {
        complain("%s is not reviewed: it is unmerged; resolve the conflict and git add it",
                 review->unmerged.items[i].ptr);
        review->run.failed = true;
    }
}

static void print_review(struct review_command *review)
{
    struct run *run = &review->run;
    const struct arguments *arguments = run->arguments;
    for (size_t i = 0; i < arguments->flags.len; i++)
        if (arguments->flags.items[i].id == OPTION_MEMBER)
            VEC_PUSH(&review->globs, arguments->flags.items[i].text);
    run->member_globs = (struct globs){review->globs.items, review->globs.len};
    struct sought_members members = sought_members_of(run->member_globs);
    const struct flag *project = arguments_find(arguments, OPTION_PROJECT);
    const struct changeset set = {
        .listed = &review->changes.listed,
        .whole = &review->changes.listed,
        .tree = review->range.is_work_tree ? review->range.old : review->range.new,
        .paths = review->changes.is_narrowed ? &review->changes.chosen : NULL,
        .project = project ? project->text : NULL,
        .only_touched = review->globs.len > 0,
        .keeps_findings = true,
        .members = &members,
        .shelf = &review->sets.shelf,
        .table_from = 1,
    };
    compare_all(review, &set);
    struct user_pager pager = {0};
    user_pager_begin_output(&pager, run);
    reports_print(&review->reports, run, review->range.title, true);
    out_flush(&run->out);
    user_pager_finish(&pager);
    explain_selection(review, &set);
}

/* The file of -o is opened from where the user is, and only once the revisions have proved good. */
static int open_and_review(struct review_command *review, const struct arguments *arguments)
{
    struct error error;
    if (!run_open(&review->run, arguments))
        return EXIT_TROUBLE;
    review->sets = (struct sets){&review->run, named_locks_of(&review->run)};
    if (work_tree_enter(&error) &&
        (!review->range.is_work_tree || work_tree_complete(&review->changes.listed, &error))) {
        print_review(review);
    } else {
        complain("%s", error.text);
        review->run.failed = true;
    }
    return run_close(&review->run);
}

int command_review(const struct arguments *arguments)
{
    struct review_command review = {0};
    struct error error;
    int status =
        resolve_range(&review, arguments, &error) && list_changes(&review, arguments, &error)
            ? open_and_review(&review, arguments)
            : complain("%s", error.text);
    reports_release(&review.reports);
    sets_release(&review.sets);
    VEC_RELEASE(&review.unmerged);
    VEC_RELEASE(&review.globs);
    pathspecs_release(&review.submodules.pathspecs);
    range_changes_release(&review.changes);
    arena_release(&review.arena);
    return status;
}
