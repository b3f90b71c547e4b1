#include "setup/scope.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/out.h"
#include "git/repo/ask.h"
#include "render/escape.h"
#include "setup/config_file.h"

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* Git's file `name` in the user's configuration folder, or NULL. */
static const char *xdg_file(struct scope *scope, const char *name)
{
    if (variable("XDG_CONFIG_HOME"))
        return arena_printf(&scope->arena, "%s/git/%s", variable("XDG_CONFIG_HOME"), name).ptr;
    if (variable("HOME"))
        return arena_printf(&scope->arena, "%s/.config/git/%s", variable("HOME"), name).ptr;
    return NULL;
}

static bool has_record(const char *file)
{
    return config_file_get(file, RECORD_KEY, NULL);
}

/* The file that `git config --global` writes, unless the other one already has our record. */
static const char *global_config_file(struct scope *scope)
{
    if (getenv("GIT_CONFIG_GLOBAL"))
        return variable("GIT_CONFIG_GLOBAL");
    if (!variable("HOME"))
        return NULL;
    const char *home = arena_printf(&scope->arena, "%s/.gitconfig", variable("HOME")).ptr;
    const char *xdg = xdg_file(scope, "config");
    bool use_xdg = access(xdg, R_OK) == 0 && (access(home, R_OK) != 0 || has_record(xdg));
    return use_xdg ? xdg : home;
}

static const char *ask_for_path(struct scope *scope, const char *option, struct error *error)
{
    struct buf answer = {0};
    const char *path = NULL;
    if (git_ask(GIT_ARGS("rev-parse", option), &answer, error) && answer.len)
        path = arena_str(&scope->arena, buf_str(&answer)).ptr;
    buf_release(&answer);
    return path;
}

/* Worktrees share the record, so a place must mean the same file in all of them. */
static void find_work_trees(struct scope *scope)
{
    struct error ignored;
    scope->work_tree = ask_for_path(scope, "--show-toplevel", &ignored);
    const char *own_dir = ask_for_path(scope, "--git-dir", &ignored);
    if (!own_dir || access(arena_printf(&scope->arena, "%s/commondir", own_dir).ptr, F_OK) != 0)
        return;
    scope->linked_tree = scope->work_tree;
    struct buf listing = {0};
    struct str first, rest;
    git_run(GIT_ARGS("worktree", "list", "--porcelain"), &listing, NULL);
    str_cut(buf_str(&listing), '\n', &first, &rest);
    bool has_main = str_eat(&first, STR("worktree ")) && !str_starts(rest, STR("bare"));
    scope->work_tree = has_main ? arena_str(&scope->arena, first).ptr : NULL;
    buf_release(&listing);
}

/* Git locks the config for one change; this is for all of them. The folder outlasts the file. */
static void wait_for_turn(struct scope *scope)
{
    struct str folder = str_dirname(str_from(scope->config_file));
    scope->lock =
        open(folder.len ? arena_str(&scope->arena, folder).ptr : ".", O_RDONLY | O_CLOEXEC);
    if (scope->lock >= 0)
        flock(scope->lock, LOCK_EX);
}

bool scope_open(struct scope *scope, bool global, struct error *error)
{
    *scope = (struct scope){.global = global, .lock = -1};
    /* Past a limit on file size, git too should fail as on a full disk, and clear its lock file. */
    signal(SIGXFSZ, SIG_IGN);
    struct error cause;
    if (global) {
        scope->config_file = global_config_file(scope);
        if (!scope->config_file)
            return FAIL(error, "there is no global git config: HOME is not set");
    } else {
        scope->git_dir = ask_for_path(scope, "--git-common-dir", &cause);
        if (!scope->git_dir)
            return FAIL(error, "%s; run this in a repository, or add --global", cause.text);
        find_work_trees(scope);
        scope->config_file = scope_path(scope, STR(PLACE_GIT_DIR "/config"));
    }
    wait_for_turn(scope);
    config_file_get(scope->config_file, RECORD_KEY, &scope->record);
    return true;
}

void scope_release(struct scope *scope)
{
    if (scope->lock >= 0)
        close(scope->lock);
    buf_release(&scope->record);
    arena_release(&scope->arena);
}

const char *scope_path(struct scope *scope, struct str place)
{
    const char *base = "";
    if (str_eat(&place, STR(PLACE_GIT_DIR)))
        base = scope->git_dir;
    else if (str_eat(&place, STR(PLACE_WORK_TREE)))
        base = scope->work_tree;
    return base ? arena_printf(&scope->arena, "%s%.*s", base, STR_ARG(place)).ptr : NULL;
}

static const char *global_attributes_file(struct scope *scope, struct error *error)
{
    struct buf configured = {0};
    const char *path = config_stored_value("core.attributesFile", "--type=path", false, &configured)
                           ? arena_str(&scope->arena, buf_str(&configured)).ptr
                           : xdg_file(scope, "attributes");
    buf_release(&configured);
    if (path && path[0] == '/')
        return path;
    error_set(error,
              "the global attributes file '%s' is not an absolute path; "
              "set core.attributesFile to one",
              path ? path : "");
    return NULL;
}

const char *scope_attributes_place(struct scope *scope, bool shared, struct error *error)
{
    if (scope->global)
        return global_attributes_file(scope, error);
    if (!shared)
        return PLACE_GIT_DIR "/info/attributes";
    if (scope->linked_tree)
        return arena_printf(&scope->arena, "%s/.gitattributes", scope->linked_tree).ptr;
    if (scope->work_tree)
        return PLACE_WORK_TREE "/.gitattributes";
    error_set(error, "--shared needs a work tree, to hold .gitattributes");
    return NULL;
}

bool scope_record(struct scope *scope, const char *what, struct str place, struct error *error)
{
    struct str entry =
        arena_printf(&scope->arena, "%s%s%.*s", what, place.len ? " " : "", STR_ARG(place));
    return config_file_add(scope->config_file, RECORD_KEY, entry.ptr, error);
}

void say(const char *format, ...)
{
    struct buf message = {0}, line = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    escape_text(&line, buf_str(&message));
    buf_putc(&line, '\n');
    write_all(STDOUT_FILENO, buf_str(&line));
    buf_release(&message);
    buf_release(&line);
}
