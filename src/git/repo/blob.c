#include "git/repo/blob.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "git/repo/ask.h"

static bool load_output(struct file_bytes *content, const char *const *args, struct error *error)
{
    struct buf output = {0};
    *content = (struct file_bytes){0};
    bool loaded = git_run(args, &output, error) == 0;
    if (loaded)
        file_adopt(content, &output);
    buf_release(&output);
    return loaded;
}

static bool load_stored(struct file_bytes *content, const char *object, struct error *error)
{
    return load_output(content, GIT_ARGS("cat-file", "blob", object), error);
}

static bool load_link(struct file_bytes *content, const char *path, struct error *error)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    if (length < 0)
        return FAIL(error, "%s", strerror(errno));
    struct buf text = {0};
    buf_add(&text, (struct str){target, (size_t)length});
    file_adopt(content, &text);
    return true;
}

static bool load_from_work_tree(struct file_bytes *content, const struct git_file *file,
                                struct error *error)
{
    struct buf path = {0};
    bool loaded = git_ask(GIT_ARGS("rev-parse", "--show-cdup"), &path, error);
    if (path.len && !str_ends(buf_str(&path), STR("/")))
        buf_putc(&path, '/');
    buf_add(&path, file->path);
    if (loaded)
        loaded = file->mode == GIT_MODE_SYMLINK ? load_link(content, buf_cstr(&path), error)
                                                : file_load(content, buf_cstr(&path), error);
    buf_release(&path);
    return loaded;
}

bool git_file_load(struct file_bytes *content, const struct git_file *file, struct error *error)
{
    *content = (struct file_bytes){0};
    if (!file->id.len)
        return file_load(content, file->path.ptr, error);
    if (git_id_is_zero(file->id))
        return load_from_work_tree(content, file, error);
    struct buf path = {0};
    buf_puts(&path, "--path=");
    buf_add(&path, file->path);
    bool filtered = git_file_is_regular(file) &&
                    load_output(content,
                                GIT_ARGS("-c", "core.fsmonitor=", "cat-file", "--filters",
                                         buf_cstr(&path), file->id.ptr),
                                error);
    buf_release(&path);
    return filtered || load_stored(content, file->id.ptr, error);
}

/* A submodule's commit is in another repository, and stays as it is. */
static bool expand_id(struct git_file *file, struct str candidates, struct arena *arena)
{
    if (!file->mode || file->mode == GIT_MODE_GITLINK)
        return true;
    struct str found = STR_NONE;
    for (struct str id; str_next(&candidates, '\n', &id);) {
        if (!str_starts(id, file->id))
            continue;
        if (found.len && !str_eq(found, id))
            return false;
        found = id;
    }
    file->id = arena_str(arena, found);
    return found.len;
}

bool git_change_expand_ids(struct wheel_change *change, struct arena *arena)
{
    struct buf candidates = {0};
    const char *old = arena_printf(arena, "--disambiguate=%s", change->old.id.ptr).ptr;
    const char *new = arena_printf(arena, "--disambiguate=%s", change->new.id.ptr).ptr;
    bool expanded = git_run(GIT_ARGS("rev-parse", old, new), &candidates, NULL) == 0 &&
                    expand_id(&change->old, buf_str(&candidates), arena) &&
                    expand_id(&change->new, buf_str(&candidates), arena);
    buf_release(&candidates);
    return expanded;
}

bool git_revision_load(struct file_bytes *content, const char *revision_and_path,
                       struct error *error)
{
    *content = (struct file_bytes){0};
    if (revision_and_path[0] == '-')
        return FAIL(error, "a revision cannot start with a dash");
    /* With --filters, git would print a folder as a raw tree; the plain form refuses one. */
    struct buf type = {0};
    bool found = git_ask(GIT_ARGS("cat-file", "-t", revision_and_path), &type, error);
    if (found && !str_is(buf_str(&type), "blob"))
        found = FAIL(error, "it is a %s, not a file", buf_cstr(&type));
    buf_release(&type);
    return found && (load_output(content,
                                 GIT_ARGS("-c", "core.fsmonitor=", "cat-file", "--filters",
                                          revision_and_path),
                                 error) ||
                     load_stored(content, revision_and_path, error));
}
