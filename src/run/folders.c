#include "run/folders.h"

#include "base/file.h"
#include "git/repo/tree.h"

struct folder {
    struct str start;         /* of its wheels' paths */
    struct wheel_files files; /* with paths from there */
};

static bool list_folder(struct folder *folder, const char *name, struct error *error)
{
    if (!name)
        return true;
    bool listed = wheel_files_of_folder(&folder->files, name, error);
    folder->start = arena_printf(&folder->files.arena, "%s%s", name,
                                 str_ends(str_from(name), STR("/")) ? "" : "/");
    for (size_t i = 0; i < folder->files.list.len; i++)
        str_eat(&folder->files.list.items[i].path, folder->start);
    return listed;
}

static struct git_file in_folder(const struct folder *folder, struct git_file file,
                                 struct arena *arena)
{
    if (!file.mode)
        return file;
    return (struct git_file){
        file.mode, arena_printf(arena, "%s%s", folder->start.ptr, file.path.ptr), STR("")};
}

/* A file that cannot be read is the same as none, so that its comparison says why. */
static bool are_same(struct git_file a, struct git_file b)
{
    struct file_bytes x = {0}, y = {0};
    struct error ignored;
    bool same = file_load(&x, a.path.ptr, &ignored) && file_load(&y, b.path.ptr, &ignored) &&
                str_eq(x.bytes, y.bytes);
    file_release(&x);
    file_release(&y);
    return same;
}

static void list_changes(const struct folder *old, const struct folder *new,
                         struct wheel_changes *listed)
{
    const struct git_file *a = old->files.list.items, *b = new->files.list.items;
    for (size_t i = 0, j = 0; i < old->files.list.len || j < new->files.list.len;) {
        int order = i == old->files.list.len   ? 1
                    : j == new->files.list.len ? -1
                                               : str_cmp(a[i].path, b[j].path);
        struct wheel_change change = {0};
        if (order <= 0)
            change.old = a[i++];
        if (order >= 0)
            change.new = b[j++];
        if (order || !are_same(in_folder(old, change.old, &listed->arena),
                               in_folder(new, change.new, &listed->arena)))
            VEC_PUSH(&listed->list, change);
    }
}

bool folders_pair(const char *old_name, const char *new_name, struct wheel_changes *paired,
                  struct error *error)
{
    struct folder old = {0}, new = {0};
    struct wheel_changes listed = {0};
    bool read = list_folder(&old, old_name, error) && list_folder(&new, new_name, error);
    if (read) {
        list_changes(&old, &new, &listed);
        wheel_changes_pair(&listed, paired);
        wheel_changes_pair_with_files(paired, &listed, &old.files);
    }
    for (size_t i = 0; i < paired->list.len; i++) {
        struct wheel_change *change = &paired->list.items[i];
        change->old = in_folder(&old, change->old, &paired->arena);
        change->new = in_folder(&new, change->new, &paired->arena);
    }
    wheel_changes_release(&listed);
    wheel_files_release(&old.files);
    wheel_files_release(&new.files);
    return read;
}
