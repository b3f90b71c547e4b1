#include "lookup/lineage.h"

#include <unistd.h>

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

static void find_predecessor(struct lineage *lineage, const struct wheel_changes *listed)
{
    struct wheel_changes paired = {0};
    releases_pair(listed, &lineage->tree, &paired);
    const struct wheel_change *change = find_change(&paired, lineage->wheel.path);
    if (change && git_file_is_regular(&change->old))
        lineage->predecessor = git_file_copy(change->old, &lineage->arena);
    wheel_changes_release(&paired);
}

/* As if the work tree, with this wheel in it, were committed on top of `tree`. */
static void start_uncommitted(struct lineage *lineage)
{
    const struct wheel_files *committed = &lineage->tree;
    struct wheel_changes listed = {0};
    wheel_changes_add(&listed, (struct wheel_change){.new = lineage->wheel});
    for (size_t i = 0; i < committed->list.len; i++)
        if (access(committed->list.items[i].path.ptr, F_OK) != 0)
            wheel_changes_add(&listed, (struct wheel_change){.old = committed->list.items[i]});
    find_predecessor(lineage, &listed);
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

    wheel_files_list(&lineage->tree, revision);
    for (size_t i = 0; i < lineage->tree.list.len; i++)
        if (str_eq(lineage->tree.list.items[i].path, lineage->wheel.path))
            lineage->predecessor = lineage->tree.list.items[i];
    if (!lineage->predecessor.mode)
        start_uncommitted(lineage);
    /* --parents makes each commit's parents the nearest ones of this walk. */
    if (lineage->predecessor.mode)
        history_start(&lineage->history,
                      GIT_ARGS("--parents", "--topo-order", "--end-of-options", revision),
                      arena_str(arena, wheel_path_project(lineage->predecessor.path)).ptr, false);
    return true;
}

/* Undoes the changes in the list of the tree, which saves asking git for each release's. */
static void go_to_parent(struct lineage *lineage, size_t parent)
{
    struct wheel_files *tree = &lineage->tree;
    struct range_changes changes;
    history_list(&lineage->history, &lineage->commit, parent, &changes);
    struct map changed = {0};
    for (size_t i = 0; i < changes.listed.list.len; i++)
        map_put(&changed, wheel_change_path(&changes.listed.list.items[i]), 0);
    size_t kept = 0;
    for (size_t i = 0; i < tree->list.len; i++)
        if (!map_get(&changed, tree->list.items[i].path))
            tree->list.items[kept++] = tree->list.items[i];
    tree->list.len = kept;
    for (size_t i = 0; i < changes.listed.list.len; i++)
        if (git_file_is_regular(&changes.listed.list.items[i].old))
            VEC_PUSH(&tree->list, git_file_copy(changes.listed.list.items[i].old, &tree->arena));
    lineage->wanted =
        arena_str(&lineage->arena, str_from(lineage->commit.parents.items[parent])).ptr;
    map_release(&changed);
    range_changes_release(&changes);
}

/* False if a parent has the wheel too. Goes on to that one, or to the first with a predecessor. */
static bool commit_brings_wheel(struct lineage *lineage)
{
    bool brings = true;
    size_t chosen = SIZE_MAX;
    for (size_t parent = 0; brings && parent < lineage->commit.parents.len; parent++) {
        struct range_changes changes;
        brings = history_list(&lineage->history, &lineage->commit, parent, &changes) &&
                 find_change(&changes.listed, lineage->wheel.path);
        if (!brings || !lineage->predecessor.mode)
            chosen = parent;
        if (brings && !lineage->predecessor.mode)
            find_predecessor(lineage, &changes.listed);
        range_changes_release(&changes);
    }
    if (chosen != SIZE_MAX)
        go_to_parent(lineage, chosen);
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
    wheel_files_release(&lineage->tree);
    arena_release(&lineage->arena);
    return history_finish(&lineage->history, error);
}
