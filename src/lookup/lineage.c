#include "lookup/lineage.h"

#include <unistd.h>

#include "git/repo/tree.h"
#include "git/repo/work_tree.h"
#include "lookup/releases.h"
#include "parse/wheel_name.h"
#include "run/load.h"

static const struct wheel_change *find_change(const struct wheel_changes *changes, struct str path)
{
    for (size_t i = 0; i < changes->list.len; i++)
        if (changes->list.items[i].new.mode && str_eq(changes->list.items[i].new.path, path))
            return &changes->list.items[i];
    return NULL;
}

static void find_predecessor(struct lineage *lineage, const struct wheel_changes *listed,
                             const char *tree)
{
    struct wheel_changes paired = {0};
    releases_pair(listed, tree, &paired);
    const struct wheel_change *change = find_change(&paired, lineage->wheel.path);
    if (change && git_file_is_regular(&change->old))
        lineage->predecessor = git_file_copy(change->old, &lineage->arena);
    wheel_changes_release(&paired);
}

/* As if the work tree, with this wheel in it, were committed on top of `revision`. */
static void start_uncommitted(struct lineage *lineage, const struct wheel_files *committed,
                              const char *revision)
{
    struct wheel_changes listed = {0};
    wheel_changes_add(&listed, (struct wheel_change){.new = lineage->wheel});
    for (size_t i = 0; i < committed->list.len; i++)
        if (access(committed->list.items[i].path.ptr, F_OK) != 0)
            wheel_changes_add(&listed, (struct wheel_change){.old = committed->list.items[i]});
    find_predecessor(lineage, &listed, revision);
    wheel_changes_release(&listed);
}

/* The path from the top of a file in the work tree or in a revision; else `file_name`. */
static struct str path_from_top(struct str path, const char *revision, struct str file_name,
                                struct arena *arena)
{
    struct buf found = {0};
    git_run(GIT_ARGS("--literal-pathspecs", "ls-tree", "-z", "--full-name", "--name-only", revision,
                     "--", path.ptr),
            &found, NULL);
    if (!found.len)
        git_run(GIT_ARGS("--literal-pathspecs", "ls-files", "-z", "--full-name", "--cached",
                         "--others", "--", path.ptr),
                &found, NULL);
    path = arena_str(arena, found.len ? str_from(buf_cstr(&found)) : file_name);
    buf_release(&found);
    return path;
}

/* A file that another repository tracks, such as a submodule, has its history there. */
static struct str enter_its_repository(struct str path, struct arena *arena)
{
    const char *folder = arena_printf(arena, "%.*s/", STR_ARG(str_dirname(path))).ptr;
    struct str name = str_basename(path);
    bool entered = name.len < path.len &&
                   git_run(GIT_ARGS("-C", folder, "--literal-pathspecs", "ls-files",
                                    "--error-unmatch", "--", name.ptr),
                           NULL, NULL) == 0 &&
                   !getenv("GIT_DIR") && chdir(folder) == 0;
    return entered ? name : path;
}

bool lineage_start(struct lineage *lineage, const char *name, struct str file_name,
                   struct error *error)
{
    *lineage = (struct lineage){0};
    struct arena *arena = &lineage->arena;
    struct git_file named = git_file_of_name(name, arena);
    const char *revision = "HEAD";
    if (!named.id.len)
        named.path = enter_its_repository(named.path, arena);
    if (named.id.len && name[0] != ':') /* which would be the index */
        revision = arena_printf(arena, "%.*s", (int)(strrchr(name, ':') - name), name).ptr;
    lineage->wheel = (struct git_file){
        GIT_MODE_FILE, path_from_top(named.path, revision, file_name, arena), STR("0")};
    if (!work_tree_enter(error))
        return false;

    struct wheel_files committed;
    wheel_files_list(&committed, revision);
    for (size_t i = 0; i < committed.list.len; i++)
        if (str_eq(committed.list.items[i].path, lineage->wheel.path))
            lineage->predecessor = git_file_copy(committed.list.items[i], arena);
    if (!lineage->predecessor.mode)
        start_uncommitted(lineage, &committed, revision);
    wheel_files_release(&committed);
    /* --parents makes each commit's parents the nearest ones of this walk. */
    if (lineage->predecessor.mode)
        history_start(&lineage->history,
                      GIT_ARGS("--parents", "--topo-order", "--end-of-options", revision),
                      arena_str(arena, wheel_path_project(lineage->predecessor.path)).ptr, false);
    return true;
}

/* False if a parent has the wheel too. Either way, `wanted` is the parent to go on with. */
static bool commit_brings_wheel(struct lineage *lineage)
{
    const struct commit *commit = &lineage->commit;
    bool brings = true;
    for (size_t parent = 0; brings && parent < commit->parents.len; parent++) {
        struct range_changes changes;
        brings = history_list(&lineage->history, commit, parent, &changes) &&
                 find_change(&changes.listed, lineage->wheel.path);
        if (!brings || !lineage->predecessor.mode)
            lineage->wanted =
                arena_str(&lineage->arena, str_from(commit->parents.items[parent])).ptr;
        if (brings && !lineage->predecessor.mode)
            find_predecessor(lineage, &changes.listed, commit->id.ptr);
        range_changes_release(&changes);
    }
    return brings;
}

bool lineage_step(struct lineage *lineage)
{
    lineage->wheel = lineage->predecessor;
    for (;;) {
        commit_release(&lineage->commit);
        lineage->predecessor = (struct git_file){0};
        if (!history_next(&lineage->history, &lineage->commit))
            return false;
        if ((!lineage->wanted || str_is(lineage->commit.id, lineage->wanted)) &&
            commit_brings_wheel(lineage))
            return true;
    }
}

bool lineage_finish(struct lineage *lineage, struct error *error)
{
    commit_release(&lineage->commit);
    arena_release(&lineage->arena);
    return history_finish(&lineage->history, error);
}
