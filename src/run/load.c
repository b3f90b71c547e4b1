#include "run/load.h"

#include <sys/stat.h>
#include <unistd.h>

#include "archive/sniff.h"
#include "archive/wheel.h"
#include "git/caller/stand_in.h"
#include "git/paths.h"
#include "git/repo/blob.h"
#include "git/repo/lfs.h"
#include "git/repo/objects.h"
#include "git/repo/work_tree.h"

static struct str describe_pointer(const struct lfs_pointer *pointer, struct arena *arena)
{
    struct error ignored;
    bool has_work_tree, is_bare = repository_find(&has_work_tree, &ignored) && !has_work_tree;
    return arena_printf(arena,
                        "only a Git LFS pointer is here (sha256:%.12s, %llu bytes); to fetch the "
                        "wheel: %sgit lfs fetch --all%s",
                        pointer->digest.ptr, (unsigned long long)pointer->size,
                        getenv("GIT_LFS_SKIP_SMUDGE") ? "unset GIT_LFS_SKIP_SMUDGE; " : "",
                        is_bare ? "" : " && git lfs checkout");
}

/* Git filters by the attributes that are checked out, which may be none or another branch's. */
static void follow_pointer(struct loaded_wheel *wheel, const struct lfs_pointer *pointer)
{
    if (!getenv("GIT_LFS_SKIP_SMUDGE") && lfs_read_object(pointer, &wheel->object)) {
        wheel->input.bytes = wheel->object.bytes;
        wheel->input.is_mapped = wheel->object.mapping != NULL;
    } else {
        wheel->input.problem = describe_pointer(pointer, &wheel->arena);
    }
}

/* Such a wheel is reviewed under its own name. What any other link leads to never is. */
static bool leads_to_own_wheel(struct str path, struct str target, struct arena *arena)
{
    return str_ends(target, STR(".whl")) && !bytes_are_binary(target) &&
           path_is_inside(path_resolve(str_dirname(path), target, arena));
}

static void take_bytes(struct loaded_wheel *wheel, const struct git_file *file, struct str bytes)
{
    struct wheel_input *input = &wheel->input;
    struct arena *arena = &wheel->arena;
    struct lfs_pointer pointer;
    *input = (struct wheel_input){.present = true,
                                  .path = file->path,
                                  .bytes = bytes,
                                  .is_mapped = wheel->content.mapping != NULL,
                                  .executable = file->mode == GIT_MODE_EXECUTABLE};
    bool is_named = git_id_is_revision(file->id);
    struct str path = is_named ? str_skip(file->id, str_rfind_byte(file->id, ':') + 1) : file->path;
    if (file->mode == GIT_MODE_SYMLINK || (is_named && git_revision_is_link(file->id, bytes))) {
        input->is_link = leads_to_own_wheel(path, bytes, arena);
        if (!input->is_link)
            input->problem =
                arena_printf(arena, "a symbolic link to %.*s, which is no wheel of this repository",
                             STR_ARG(bytes));
    } else if (file->mode == GIT_MODE_GITLINK) {
        str_eat(&bytes, STR("Subproject commit "));
        input->problem =
            arena_printf(arena, "a submodule at commit %.*s", STR_ARG(str_trim(bytes)));
    } else if (lfs_pointer_parse(bytes, &pointer)) {
        follow_pointer(wheel, &pointer);
    } else {
        input->problem = stand_in_problem(bytes, path, arena);
    }
}

/* One encrypted file in 65,000 has an end record's signature, so only a whole archive counts. */
static bool is_archive(struct str bytes)
{
    size_t end = zip_find_end(bytes);
    if (end == STR_NOT_FOUND || end + ZIP_END_SIZE == bytes.len)
        return end != STR_NOT_FOUND;
    struct wheel wheel;
    struct error ignored;
    bool opens = wheel_open(&wheel, bytes, &LIMITS_DEFAULT, &ignored);
    wheel_close(&wheel);
    return opens;
}

static bool load(struct loaded_wheel *wheel, const struct git_file *file,
                 const struct loaded_wheel *filtered, struct error *error)
{
    *wheel = (struct loaded_wheel){0};
    if (file->mode == GIT_MODE_GITLINK)
        take_bytes(wheel, file, file->id);
    if (!file->mode || file->mode == GIT_MODE_GITLINK)
        return true;
    if (!git_file_load(&wheel->content, file, error))
        return false;
    if (!git_id_is_zero(file->id))
        wheel->id = arena_str(&wheel->arena, file->id);
    if (wheel->id.len && git_file_is_regular(file) && !is_archive(wheel->content.bytes)) {
        struct file_bytes converted = {0};
        if (filtered) {
            wheel->id = STR_NONE;
            wheel->input = filtered->input;
            return true;
        }
        if (git_file_load_filtered(&converted, file)) {
            loaded_wheel_release(wheel);
            *wheel = (struct loaded_wheel){.content = converted};
        } else {
            file_release(&converted);
        }
    }
    take_bytes(wheel, file, wheel->content.bytes);
    return true;
}

void loaded_wheel_from_filtered(struct loaded_wheel *wheel, const struct git_file *file,
                                const struct loaded_wheel *filtered)
{
    struct error error;
    if (!load(wheel, file, filtered, &error))
        wheel->input = (struct wheel_input){
            .present = true,
            .path = file->path,
            .problem = arena_printf(&wheel->arena, "%s: %s",
                                    git_id_is_zero(file->id) ? "it cannot be read"
                                                             : "git cannot supply it",
                                    error.text),
        };
}

void loaded_wheel_from_git(struct loaded_wheel *wheel, const struct git_file *file)
{
    loaded_wheel_from_filtered(wheel, file, NULL);
}

bool loaded_wheel_differs_in_checkout(const struct loaded_wheel *wheel, const struct git_file *file)
{
    struct file_bytes converted = {0};
    bool differs = wheel->id.len && git_file_is_regular(file) &&
                   git_file_load_filtered(&converted, file) &&
                   !str_eq(converted.bytes, wheel->content.bytes);
    file_release(&converted);
    return differs;
}

void loaded_wheel_release(struct loaded_wheel *wheel)
{
    if (wheel->id.len)
        git_blob_release(&wheel->content, wheel->id);
    file_release(&wheel->content);
    file_release(&wheel->object);
    arena_release(&wheel->arena);
}

void loaded_wheel_from_file(struct loaded_wheel *wheel, const struct git_file *side,
                            const char *file)
{
    struct error error;
    *wheel = (struct loaded_wheel){.input = {.present = true, .path = side->path}};
    if (file_load(&wheel->content, file, &error))
        take_bytes(wheel, side, wheel->content.bytes);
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
    struct git_file file = {strcmp(name, "/dev/null") == 0 ? 0 : GIT_MODE_FILE, str_from(name),
                            str_from(names_revision(name) ? name : "")};
    struct error cause;
    if (strcmp(name, "-") != 0)
        return load(wheel, &file, NULL, &cause) ||
               FAIL(error, "cannot read %s: %s", name, cause.text);
    *wheel = (struct loaded_wheel){0};
    if (!file_load_fd(&wheel->content, STDIN_FILENO, &cause))
        return FAIL(error, "cannot read standard input: %s", cause.text);
    take_bytes(wheel, &file, wheel->content.bytes);
    return true;
}

struct git_file git_file_of_name(const char *name, struct arena *arena)
{
    if (strcmp(name, "/dev/null") == 0)
        return (struct git_file){0};
    if (!names_revision(name))
        return (struct git_file){GIT_MODE_FILE, str_from(name), STR("")};
    struct str path = str_from(strrchr(name, ':') + 1);
    struct buf way = {0};
    if (!str_starts(path, STR("./")) && !str_starts(path, STR("../")))
        git_ask(GIT_ARGS("rev-parse", "--show-cdup"), &way, NULL);
    path = arena_printf(arena, "%s%s", buf_cstr(&way), path.ptr);
    buf_release(&way);
    return (struct git_file){GIT_MODE_FILE, path, str_from(name)};
}
