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

/* Absent for the first of its line. The holding's tree is either end of the changes. */
static struct git_file find_predecessor(struct lineage *lineage, const struct holding *holding,
                                        const struct wheel_changes *listed)
{
    struct wheel_changes paired = {0};
    releases_pair(listed, &(struct wheel_files){.list = {holding->tree.items, holding->tree.len}},
                  &paired);
    const struct wheel_change *change = find_change(&paired, holding->wheel.path);
    struct git_file found = {0};
    if (change && git_file_is_regular(&change->old))
        found = git_file_copy(change->old, &lineage->arena);
    wheel_changes_release(&paired);
    return found;
}

/* As if the work tree, with this wheel in it, were committed on top of the holding's tree. */
static struct git_file predecessor_of_uncommitted(struct lineage *lineage,
                                                  const struct holding *holding)
{
    struct wheel_changes listed = {0};
    wheel_changes_add(&listed, (struct wheel_change){.new = holding->wheel});
    for (size_t i = 0; i < holding->tree.len; i++)
        if (access(holding->tree.items[i].path.ptr, F_OK) != 0)
            wheel_changes_add(&listed, (struct wheel_change){.old = holding->tree.items[i]});
    struct git_file found = find_predecessor(lineage, holding, &listed);
    wheel_changes_release(&listed);
    return found;
}

static void add_first_source(struct lineage *lineage, struct git_file wheel, const char *revision)
{
    struct wheel_files files;
    wheel_files_list(&files, revision);
    struct holding first = {wheel};
    bool is_committed = false;
    for (size_t i = 0; i < files.list.len; i++) {
        VEC_PUSH(&first.tree, git_file_copy(files.list.items[i], &lineage->arena));
        if (str_eq(files.list.items[i].path, wheel.path)) {
            first.wheel = first.tree.items[i];
            is_committed = true;
        }
    }
    wheel_files_release(&files);
    if (!is_committed)
        first.wheel = predecessor_of_uncommitted(lineage, &first);
    if (first.wheel.mode)
        VEC_PUSH(&lineage->sources, first);
    else
        VEC_RELEASE(&first.tree);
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
                   struct git_file *wheel, struct error *error)
{
    *lineage = (struct lineage){0};
    struct arena *arena = &lineage->arena;
    struct git_file named = git_file_of_name(name, arena);
    const char *revision = "HEAD";
    if (!named.id.len)
        named.path = enter_its_repository(named.path, arena);
    if (named.id.len && name[0] != ':') /* which would be the index */
        revision = arena_printf(arena, "%.*s", (int)(strrchr(name, ':') - name), name).ptr;
    *wheel = (struct git_file){GIT_MODE_FILE, path_from_top(named.path, revision, file_name, arena),
                               STR("0")};
    if (!work_tree_enter(error))
        return false;

    add_first_source(lineage, *wheel, revision);
    /* --parents makes each commit's parents the nearest ones of this walk. */
    if (lineage->sources.len)
        history_start(
            &lineage->history, GIT_ARGS("--parents", "--topo-order", "--end-of-options", revision),
            arena_str(arena, wheel_path_project(lineage->sources.items[0].wheel.path)).ptr, false);
    return true;
}

/* Undoes the changes in the list of the tree, which saves asking git for each release's. */
static void add_source(struct lineage *lineage, struct git_file wheel, size_t parent,
                       const struct holding *child, const struct wheel_changes *listed)
{
    struct arena *arena = &lineage->arena;
    struct holding source = {wheel,
                             arena_str(arena, str_from(lineage->commit.parents.items[parent])).ptr};
    struct map changed = {0};
    for (size_t i = 0; i < listed->list.len; i++)
        map_put(&changed, wheel_change_path(&listed->list.items[i]), 0);
    for (size_t i = 0; i < child->tree.len; i++)
        if (!map_get(&changed, child->tree.items[i].path))
            VEC_PUSH(&source.tree, child->tree.items[i]);
    for (size_t i = 0; i < listed->list.len; i++)
        if (git_file_is_regular(&listed->list.items[i].old))
            VEC_PUSH(&source.tree, git_file_copy(listed->list.items[i].old, arena));
    VEC_PUSH(&lineage->sources, source);
    map_release(&changed);
}

static void forget_sources(struct lineage *lineage)
{
    for (size_t i = 0; i < lineage->sources.len; i++)
        VEC_RELEASE(&lineage->sources.items[i].tree);
    lineage->sources.len = 0;
}

bool lineage_brings(struct lineage *lineage, const struct holding *holding)
{
    forget_sources(lineage);
    bool brings = true;
    for (size_t parent = 0; brings && parent < lineage->commit.parents.len; parent++) {
        struct range_changes changes;
        brings = history_list(&lineage->history, &lineage->commit, parent, &changes) &&
                 find_change(&changes.listed, holding->wheel.path);
        if (!brings)
            forget_sources(lineage);
        struct git_file wheel =
            brings ? find_predecessor(lineage, holding, &changes.listed) : holding->wheel;
        if (wheel.mode)
            add_source(lineage, wheel, parent, holding, &changes.listed);
        range_changes_release(&changes);
    }
    return brings;
}

struct holding lineage_take_source(struct lineage *lineage, size_t index)
{
    struct holding taken = lineage->sources.items[index];
    lineage->sources.items[index] = (struct holding){0};
    return taken;
}

bool lineage_step(struct lineage *lineage)
{
    commit_release(&lineage->commit);
    return history_next(&lineage->history, &lineage->commit);
}

bool lineage_finish(struct lineage *lineage, struct error *error)
{
    commit_release(&lineage->commit);
    forget_sources(lineage);
    VEC_RELEASE(&lineage->sources);
    arena_release(&lineage->arena);
    return history_finish(&lineage->history, error);
}
