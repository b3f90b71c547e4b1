/* work_tree_complete: the wheels that really differ between a commit and the work tree. */
#include "base/map.h"
#include "git/repo/ask.h"
#include "git/repo/tree.h"
#include "git/repo/work_tree.h"

/* After `git rm --cached`, an untracked wheel is the new side of its own deletion. */
static bool add_untracked(struct wheel_changes *listed, struct error *error)
{
    struct map places = {0};
    for (size_t i = 0; i < listed->list.len; i++)
        map_put(&places, wheel_change_path(&listed->list.items[i]), i);
    struct buf paths = {0};
    bool found =
        git_run(GIT_ARGS("ls-files", "-z", "--others", "--exclude-standard"), &paths, error) == 0;
    for (struct str rest = buf_str(&paths), path; str_next(&rest, '\0', &path);) {
        struct git_file file = {str_ends(path, STR(".whl")) ? work_tree_mode(path.ptr) : 0, path,
                                STR("0")};
        const size_t *place = map_get(&places, path);
        if (file.mode && place)
            listed->list.items[*place].new = git_file_copy(file, &listed->arena);
        else if (file.mode)
            wheel_changes_add(listed, (struct wheel_change){.new = file});
    }
    buf_release(&paths);
    map_release(&places);
    return found;
}

static bool may_be_unchanged(const struct wheel_change *change)
{
    return change->old.mode == change->new.mode &&git_file_is_regular(&change->new) &&
           git_id_is_zero(change->new.id);
}

/* In the quotes of --stdin-paths, where a path may then hold any byte. */
static void add_quoted_line(struct buf *lines, struct str path)
{
    buf_putc(lines, '"');
    for (size_t i = 0; i < path.len; i++)
        buf_printf(lines, "\\%03o", (uint8_t)path.ptr[i]);
    buf_puts(lines, "\"\n");
}

/* Where git fails to name a file's blob, it and the rest count as changed. */
static void drop_unchanged(struct wheel_changes *listed)
{
    struct buf paths = {0}, ids = {0};
    for (size_t i = 0; i < listed->list.len; i++)
        if (may_be_unchanged(&listed->list.items[i]))
            add_quoted_line(&paths, listed->list.items[i].new.path);
    if (paths.len)
        git_run_with_input(GIT_ARGS("hash-object", "--stdin-paths"), buf_str(&paths), &ids, NULL);
    size_t kept = 0;
    struct str rest = buf_str(&ids), id;
    for (size_t i = 0; i < listed->list.len; i++) {
        struct wheel_change change = listed->list.items[i];
        if (!may_be_unchanged(&change) || !str_next(&rest, '\n', &id) || !str_eq(id, change.old.id))
            listed->list.items[kept++] = change;
    }
    listed->list.len = kept;
    buf_release(&paths);
    buf_release(&ids);
}

static int by_path(const void *left, const void *right)
{
    return str_cmp(wheel_change_path(left), wheel_change_path(right));
}

bool work_tree_complete(struct wheel_changes *listed, struct error *error)
{
    if (!add_untracked(listed, error))
        return false;
    drop_unchanged(listed);
    VEC_SORT(&listed->list, by_path);
    /* Git gives a submodule that has only uncommitted changes the id of its commit. */
    for (size_t i = 0; i < listed->submodules.len; i++)
        listed->submodules.items[i].new.id = STR("0");
    return true;
}
