#include "git/repo/blob.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

#include "git/repo/objects.h"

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
    return git_blob_read(content, file->id, error);
}

/* Git has no plain way to a mode by such a name, but it can follow a link to another size. */
bool git_revision_is_link(struct str name, struct str bytes)
{
    struct buf size = {0};
    uint64_t followed;
    bool is_link =
        bytes.len < PATH_MAX && str_find_byte(bytes, '\0') == STR_NOT_FOUND &&
        git_run_with_input(GIT_ARGS("cat-file", "--batch-check=%(objectsize)", "--follow-symlinks"),
                           name, &size, NULL) == 0 &&
        !str_ends(buf_str(&size), STR(" missing\n")) &&
        !(str_to_u64(str_trim(buf_str(&size)), &followed) && followed == bytes.len);
    buf_release(&size);
    return is_link;
}

bool git_file_load_filtered(struct file_bytes *content, const struct git_file *file)
{
    struct buf path = {0}, output = {0};
    buf_printf(&path, "--path=%s", file->path.ptr);
    /* REV:PATH brings its own path. */
    const char *option = git_id_is_revision(file->id) ? "--" : buf_cstr(&path);
    bool loaded =
        git_run(GIT_ARGS("-c", "core.fsmonitor=", "cat-file", "--filters", option, file->id.ptr),
                &output, NULL) == 0;
    file_adopt(content, &output);
    buf_release(&path);
    return loaded;
}

const char *const git_converting_attributes[] = {
    "filter", "ident", "working-tree-encoding", "text", "crlf", "eol", NULL};

const char *git_converting_attribute(const struct git_attributes *attributes, struct str path)
{
    for (const char *const *name = git_converting_attributes; *name; name++) {
        struct str value = str_from(git_attributes_get(attributes, path, *name));
        bool is_off = str_is(value, "unset");
        /* This overrules the last two, and to "auto" every archive is binary. */
        if (strcmp(*name, "text") == 0 && (is_off || str_is(value, "auto")))
            break;
        if (value.ptr && !is_off)
            return *name;
    }
    return NULL;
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
