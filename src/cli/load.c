#include "cli/load.h"

#include "cli/complain.h"
#include "git/blob.h"
#include "git/lfs.h"
#include "git/work_tree.h"

static struct str describe_pointer(struct str pointer, struct arena *arena)
{
    struct str size = lfs_pointer_field(pointer, STR("size "));
    struct str id = str_head(lfs_pointer_field(pointer, STR("oid ")), sizeof "sha256:" - 1 + 12);
    struct error ignored;
    bool has_work_tree, is_bare = repository_find(&has_work_tree, &ignored) && !has_work_tree;
    return arena_printf(arena,
                        "only a Git LFS pointer is here (%.*s, %.*s bytes); to fetch the wheel: "
                        "%sgit lfs fetch --all%s",
                        STR_ARG(id), STR_ARG(size),
                        getenv("GIT_LFS_SKIP_SMUDGE") ? "unset GIT_LFS_SKIP_SMUDGE; " : "",
                        is_bare ? "" : " && git lfs checkout");
}

/* Git filters by the attributes that are checked out, which may be none or another branch's. */
static void follow_pointer(struct wheel_input *input, struct arena *arena)
{
    if (getenv("GIT_LFS_SKIP_SMUDGE") || !lfs_read_object(input->bytes, &input->bytes, arena))
        input->problem = describe_pointer(input->bytes, arena);
}

struct wheel_input wheel_input_from_bytes(struct str path, struct str bytes, unsigned mode,
                                          struct arena *arena)
{
    struct wheel_input input = {
        .present = true, .path = path, .bytes = bytes, .executable = mode == GIT_MODE_EXECUTABLE};
    if (mode == GIT_MODE_SYMLINK) {
        input.problem = arena_printf(arena, "a symbolic link to %.*s", STR_ARG(bytes));
    } else if (mode == GIT_MODE_GITLINK) {
        str_eat(&bytes, STR("Subproject commit "));
        input.problem = arena_printf(arena, "a submodule at commit %.*s", STR_ARG(str_trim(bytes)));
    } else if (lfs_is_pointer(bytes)) {
        follow_pointer(&input, arena);
    }
    return input;
}

void loaded_wheel_from_git(struct loaded_wheel *wheel, const struct git_file *file)
{
    *wheel = (struct loaded_wheel){0};
    struct error error;
    if (!file->mode)
        return;
    if (file->mode == GIT_MODE_GITLINK)
        wheel->input = wheel_input_from_bytes(file->path, file->id, file->mode, &wheel->arena);
    else if (git_file_load(&wheel->content, file, &error))
        wheel->input =
            wheel_input_from_bytes(file->path, wheel->content.bytes, file->mode, &wheel->arena);
    else
        wheel->input = (struct wheel_input){
            .present = true,
            .path = file->path,
            .problem = arena_printf(&wheel->arena, "git cannot supply it: %s", error.text),
        };
}

void loaded_wheel_release(struct loaded_wheel *wheel)
{
    file_release(&wheel->content);
    arena_release(&wheel->arena);
}

void compare_loaded(struct wheel_report *report, const struct wheel_change *change,
                    const struct loaded_wheel *old, const struct loaded_wheel *new,
                    const struct compare_options *options)
{
    compare_wheels(report, &old->input, &new->input, options);
    if (change->copied)
        wheel_report_add_note(report, "compared with %.*s, which is still there",
                              STR_ARG(old->input.path));
}
