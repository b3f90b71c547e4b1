#include "git/repo/lfs.h"

#include "base/digest.h"
#include "git/repo/ask.h"

enum {
    POINTER_SIZE_LIMIT = 1024
};

static bool is_made_of(struct str text, const char *bytes)
{
    for (size_t i = 0; i < text.len; i++)
        if (!text.ptr[i] || !strchr(bytes, text.ptr[i]))
            return false;
    return text.len > 0;
}

/* A value with a control code could carry an archive, which zip readers find behind any text. */
static bool take_line(struct str *rest, struct str *key, struct str *value)
{
    struct str line;
    if (!str_cut(*rest, '\n', &line, rest) || !str_cut(line, ' ', key, value))
        return false;
    for (size_t i = 0; i < value->len; i++)
        if ((uint8_t)value->ptr[i] < ' ')
            return false;
    return is_made_of(*key, "abcdefghijklmnopqrstuvwxyz0123456789.-") && value->len &&
           value->ptr[0] != ' ';
}

bool lfs_pointer_parse(struct str bytes, struct lfs_pointer *pointer)
{
    *pointer = (struct lfs_pointer){0};
    if (bytes.len >= POINTER_SIZE_LIMIT ||
        !(str_eat(&bytes, STR("version https://git-lfs.github.com/spec/v1\n")) ||
          str_eat(&bytes, STR("version https://hawser.github.com/spec/v1\n"))))
        return false;
    struct str size = STR_NONE;
    for (struct str last = STR_NONE, key, value; bytes.len; last = key) {
        if (!take_line(&bytes, &key, &value) || str_cmp(last, key) >= 0 || str_is(key, "version"))
            return false;
        if (str_is(key, "oid") && str_eat(&value, STR("sha256:")))
            pointer->digest = value;
        if (str_is(key, "size"))
            size = value;
        pointer->is_extended |= str_starts(key, STR("ext-"));
    }
    return pointer->digest.len == 2 * sizeof(struct sha256) &&
           is_made_of(pointer->digest, "0123456789abcdef") && str_to_u64(size, &pointer->size) &&
           !str_starts(size, STR("0"));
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

bool lfs_read_object(const struct lfs_pointer *pointer, struct file_bytes *object)
{
    struct str id = pointer->digest;
    struct buf path = {0};
    struct error ignored;
    *object = (struct file_bytes){0};
    bool found = !pointer->is_extended && find_store(&path);
    if (found) {
        buf_printf(&path, "/objects/%.2s/%.2s/%.*s", id.ptr, id.ptr + 2, STR_ARG(id));
        found = file_load(object, buf_cstr(&path), &ignored) &&
                object->bytes.len == pointer->size && has_digest(object->bytes, id);
    }
    buf_release(&path);
    return found;
}
