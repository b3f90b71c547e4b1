#include "git/repo/lfs.h"

#include "base/digest.h"
#include "base/file.h"
#include "git/repo/ask.h"

bool lfs_is_pointer(struct str bytes)
{
    enum {
        LARGEST_POINTER = 1024
    };
    return bytes.len <= LARGEST_POINTER && str_starts(bytes, STR("version https://git-lfs"));
}

struct str lfs_pointer_field(struct str pointer, struct str key)
{
    for (struct str line; str_next(&pointer, '\n', &line);)
        if (str_eat(&line, key))
            return str_trim(line);
    return STR("?");
}

/* The id becomes part of a path, so it may hold nothing that leaves the store. */
static bool is_object_id(struct str id)
{
    for (size_t i = 0; i < id.len; i++)
        if (!ascii_is_alnum(id.ptr[i]))
            return false;
    return id.len == 2 * sizeof(struct sha256);
}

/* A relative lfs.storage starts at the folder that all worktrees share. */
static bool find_store(struct buf *path)
{
    struct buf storage = {0};
    git_ask(GIT_ARGS("config", "--get", "lfs.storage"), &storage, NULL);
    bool is_absolute = str_starts(buf_str(&storage), STR("/"));
    bool found = is_absolute || git_ask(GIT_ARGS("rev-parse", "--git-common-dir"), path, NULL);
    buf_printf(path, "%s%s", is_absolute ? "" : "/", storage.len ? buf_cstr(&storage) : "lfs");
    buf_release(&storage);
    return found;
}

static bool has_digest(struct str bytes, struct str id)
{
    struct sha256 digest = sha256_of(bytes);
    struct buf hex = {0};
    buf_add_hex(&hex, digest.bytes, sizeof digest.bytes);
    bool same = str_eq(buf_str(&hex), id);
    buf_release(&hex);
    return same;
}

bool lfs_read_object(struct str pointer, struct str *object, struct arena *arena)
{
    struct str id = lfs_pointer_field(pointer, STR("oid sha256:"));
    struct buf path = {0};
    struct file_bytes file = {0};
    struct error ignored;
    bool found = is_object_id(id) && find_store(&path);
    if (found) {
        buf_printf(&path, "/objects/%.2s/%.2s/%.*s", id.ptr, id.ptr + 2, STR_ARG(id));
        found = file_load(&file, buf_cstr(&path), &ignored) && has_digest(file.bytes, id);
    }
    if (found)
        *object = arena_str(arena, file.bytes);
    file_release(&file);
    buf_release(&path);
    return found;
}
