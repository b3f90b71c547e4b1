#include "run/load.h"

#include <sys/stat.h>

#include "git/repo/ask.h"
#include "git/repo/blob.h"
#include "git/repo/lfs.h"
#include "git/repo/work_tree.h"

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

static struct wheel_input input_from_bytes(struct str path, struct str bytes, unsigned mode,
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

static void take_content(struct loaded_wheel *wheel, struct str path, unsigned mode)
{
    wheel->input = input_from_bytes(path, wheel->content.bytes, mode, &wheel->arena);
}

void loaded_wheel_from_git(struct loaded_wheel *wheel, const struct git_file *file)
{
    *wheel = (struct loaded_wheel){0};
    struct error error;
    if (!file->mode)
        return;
    if (file->mode == GIT_MODE_GITLINK)
        wheel->input = input_from_bytes(file->path, file->id, file->mode, &wheel->arena);
    else if (git_file_load(&wheel->content, file, &error))
        take_content(wheel, file->path, file->mode);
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

void loaded_wheel_from_file(struct loaded_wheel *wheel, const struct git_file *side,
                            const char *file)
{
    struct error error;
    *wheel = (struct loaded_wheel){.input = {.present = true, .path = side->path}};
    if (file_load(&wheel->content, file, &error))
        take_content(wheel, side->path, side->mode);
    else
        wheel->input.problem = arena_printf(&wheel->arena, "cannot read %s: %s", file, error.text);
}

/* A file of that name wins over REV:PATH, as a name may hold a colon. */
static bool names_revision(const char *name)
{
    struct stat status;
    return strchr(name, ':') && stat(name, &status) != 0;
}

bool loaded_wheel_from_name(struct loaded_wheel *wheel, const char *name, struct error *error)
{
    *wheel = (struct loaded_wheel){0};
    if (strcmp(name, "/dev/null") == 0)
        return true;
    struct error cause;
    if (!(names_revision(name) ? git_revision_load(&wheel->content, name, &cause)
                               : file_load(&wheel->content, name, &cause)))
        return FAIL(error, "cannot read %s: %s", name, cause.text);
    take_content(wheel, str_from(name), GIT_MODE_FILE);
    return true;
}

struct str wheel_name_to_path(const char *name, struct arena *arena)
{
    if (!names_revision(name))
        return str_from(name);
    struct str path = str_from(strrchr(name, ':') + 1);
    struct buf way = {0};
    if (!str_starts(path, STR("./")) && !str_starts(path, STR("../")))
        git_ask(GIT_ARGS("rev-parse", "--show-cdup"), &way, NULL);
    path = arena_printf(arena, "%s%s", buf_cstr(&way), path.ptr);
    buf_release(&way);
    return path;
}
