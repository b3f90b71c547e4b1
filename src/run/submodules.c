#include "run/submodules.h"

#include "git/repo/range.h"
#include "git/repo/submodule.h"
#include "git/repo/work_tree.h"
#include "run/accept.h"
#include "run/complain.h"

static void choose_paths(struct range_changes *changes, const struct pathspecs *pathspecs,
                         struct str prefix)
{
    for (size_t i = 0; i < 2 * changes->listed.list.len; i++) {
        const struct wheel_change *change = &changes->listed.list.items[i / 2];
        const struct git_file *file = i % 2 ? &change->new : &change->old;
        if (file->mode &&
            pathspecs_match(
                pathspecs,
                arena_printf(&changes->listed.arena, "%s%s", prefix.ptr, file->path.ptr).ptr))
            map_put(&changes->chosen, file->path, 0);
    }
}

/* NOLINTBEGIN(misc-no-recursion): as deep as submodules are checked out inside each other */

/* Runs inside the submodule. False if it lacks a commit. */
static bool run_inside(struct changeset set, const struct wheel_change *move,
                       const struct submodule_options *options, struct run *run,
                       struct reports *reports)
{
    bool is_work_tree = git_id_is_zero(move->new.id);
    struct revision_range range = {move->old.id.ptr, is_work_tree ? NULL : move->new.id.ptr,
                                   .is_work_tree = is_work_tree};
    struct range_changes changes;
    struct error ignored;
    bool listed = range_changes_list(&changes, &range, &ignored) &&
                  (!is_work_tree || work_tree_complete(&changes.listed, &ignored));
    if (listed) {
        choose_paths(&changes, &options->pathspecs, set.prefix);
        set.listed = set.whole = &changes.listed;
        set.tree = is_work_tree ? range.old : range.new;
        set.paths = options->pathspecs.list.len ? &changes.chosen : NULL;
        if (options->runner)
            options->runner(options->context, &set, run, reports);
        else
            changeset_run(&set, run, reports);
        submodules_run(&set, options, run, reports);
    }
    range_changes_release(&changes);
    return listed;
}

/* What is removed is not installed, so it stops no gate. */
static void pass_over(struct str path, struct str reason, bool is_removed, struct map *named,
                      struct run *run, struct reports *reports)
{
    struct finding finding = {FINDING_NOT_COMPARED, .subject = path};
    run_accept(run, &finding, path);
    if (!named || !map_get(named, path)) {
        complain("the submodule %s is not reviewed%s: %s", path.ptr,
                 finding.accepted ? " (accepted)" : "", reason.ptr);
        buf_printf(&reports->unreviewed, "%s%s", reports->unreviewed.len ? ", " : "", path.ptr);
        if (named)
            map_put(named, arena_str(&run->arena, path), 0);
    }
    if (is_removed || finding.accepted)
        return;
    run_gate(run, &finding);
    run->gate_closed |= arguments_has(run->arguments, OPTION_EXIT_CODE);
}

static void run_one(const struct changeset *outer, const struct wheel_change *move,
                    const struct submodule_options *options, struct run *run,
                    struct reports *reports)
{
    struct arena arena = {0};
    struct str own = wheel_change_path(move), reason = STR_NONE;
    struct str path = arena_printf(&arena, "%.*s%s", STR_ARG(outer->prefix), own.ptr);
    struct changeset set = {.project = outer->project,
                            .only_touched = outer->only_touched,
                            .keeps_findings = outer->keeps_findings,
                            .members = outer->members,
                            .table_from = outer->table_from,
                            .prefix = arena_printf(&arena, "%s/", path.ptr)};
    struct submodule_visit visit;
    if (options->pathspecs.list.len ? !pathspecs_reach(&options->pathspecs, set.prefix.ptr)
                                    : outer->paths && !map_get(outer->paths, own)) {
        reports->has_unselected_submodule = true;
    } else if (!move->new.mode) {
        reason = STR("it was removed, with any wheels that it had");
    } else if (!submodule_enter(&visit, own)) {
        reason = STR("it is not checked out; 'git submodule update --init --recursive' does that");
    } else {
        if (!run_inside(set, move, options, run, reports))
            reason =
                STR("it lacks a commit; run 'git fetch' in it, with --unshallow if it is shallow");
        submodule_leave(&visit);
    }
    if (reason.len)
        pass_over(path, reason, !move->new.mode, options->named, run, reports);
    arena_release(&arena);
}

void submodules_run(const struct changeset *set, const struct submodule_options *options,
                    struct run *run, struct reports *reports)
{
    for (size_t i = 0; i < set->listed->submodules.len; i++)
        run_one(set, &set->listed->submodules.items[i], options, run, reports);
}

/* NOLINTEND(misc-no-recursion) */
