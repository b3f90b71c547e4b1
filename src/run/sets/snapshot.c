#include "run/sets/snapshot.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#include "git/repo/blob.h"
#include "git/repo/objects.h"
#include "parse/lock.h"

static bool is_on_disk(const struct snapshot *snapshot)
{
    return snapshot->kind == SNAPSHOT_WORK_TREE || snapshot->kind == SNAPSHOT_FOLDER;
}

/* What git knows the file by. */
static struct str object_name(struct snapshot *snapshot, struct str path)
{
    return arena_printf(&snapshot->files.arena, "%s:%.*s",
                        snapshot->kind == SNAPSHOT_INDEX ? ":0" : snapshot->name, STR_ARG(path));
}

/* The path that a link in git leads to; its own, if git cannot tell. */
static struct str follow(struct snapshot *snapshot, const struct git_file *link)
{
    struct file_bytes target;
    struct error ignored;
    if (!git_file_load(&target, link, &ignored))
        return link->path;
    struct str path = path_resolve(str_dirname(link->path), target.bytes, &snapshot->files.arena);
    file_release(&target);
    return path;
}

/* What a whole checkout would have at `path`: a file of the disk, or else a blob of the index. */
static struct git_file locate(struct snapshot *snapshot, struct str path)
{
    struct arena *arena = &snapshot->files.arena;
    path = arena_str(arena, path);
    /* The file itself, and then the one that it links to. */
    for (int step = 0; step < 2 && access(path.ptr, F_OK) != 0; step++) {
        struct git_file file = {work_tree_mode(path.ptr), path, STR("0")};
        if (!file.mode && !(file = index_file_at(path, true, arena)).mode)
            break;
        if (git_file_is_regular(&file))
            return file;
        path = follow(snapshot, &file);
    }
    return (struct git_file){GIT_MODE_FILE, path, STR("")};
}

bool snapshot_load(struct snapshot *snapshot, struct str path, struct file_bytes *content,
                   struct error *error)
{
    if (is_on_disk(snapshot)) {
        struct git_file file = locate(snapshot, path);
        return git_file_load(content, &file, error);
    }
    for (size_t i = 0; i < snapshot->files.others.len; i++) {
        const struct git_file *file = &snapshot->files.others.items[i];
        if (!str_eq(file->path, path))
            continue;
        if (git_file_is_regular(file))
            return git_blob_read(content, file->id, error);
        path = follow(snapshot, file);
    }
    return (snapshot->kind != SNAPSHOT_NOTHING && !str_starts(path, STR("../")) &&
            !str_starts(path, STR("/")) &&
            git_blob_read(content, object_name(snapshot, path), error)) ||
           FAIL(error, "it is not in %s",
                snapshot->kind == SNAPSHOT_INDEX ? "the index" : "the commit");
}

/* A wheel is loaded by its own path or else by a blob, so a link needs one if either end is away.
 */
static void find_blobs_behind_links(struct snapshot *snapshot)
{
    struct wheel_files *files = &snapshot->files;
    for (size_t i = 0; i < files->list.len; i++) {
        struct git_file *wheel = &files->list.items[i];
        if (wheel->id.len)
            continue;
        struct git_file source = locate(snapshot, wheel->path);
        if (!source.id.len && !work_tree_mode(wheel->path.ptr))
            source = index_file_at(source.path, false, &files->arena);
        if (source.id.len)
            wheel->id = source.id;
    }
}

/* One that leads to no wheel of the snapshot stays a link, which cannot be read as a wheel. */
static void add_linked_wheels(struct snapshot *snapshot)
{
    struct wheel_files *files = &snapshot->files;
    for (size_t i = 0; i < files->others.len; i++) {
        struct git_file link = files->others.items[i];
        if (!git_file_is_wheel(&link))
            continue;
        struct str target = is_on_disk(snapshot) ? STR_NONE : follow(snapshot, &link);
        if (is_on_disk(snapshot))
            link = (struct git_file){GIT_MODE_FILE, link.path, STR("")};
        for (size_t j = 0; j < files->list.len && link.mode == GIT_MODE_SYMLINK; j++)
            if (str_eq(files->list.items[j].path, target))
                link = (struct git_file){GIT_MODE_FILE, link.path, files->list.items[j].id};
        VEC_PUSH(&files->list, link);
    }
}

static void add_others_of(struct wheel_files *files, struct str folder)
{
    DIR *listing = opendir(folder.len ? folder.ptr : ".");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        struct str name = str_from(entry->d_name), path = path_resolve(folder, name, &files->arena);
        if (bears_on_wheels(name) && work_tree_mode(path.ptr))
            VEC_PUSH(&files->others, (struct git_file){GIT_MODE_FILE, path, STR("")});
    }
    if (listing)
        closedir(listing);
}

/* Whether it is the top of a work tree or of the file system. */
static bool is_top(struct str folder, struct arena *arena)
{
    struct stat own, above;
    const char *path = folder.len ? folder.ptr : ".";
    return stat(arena_printf(arena, "%s/.git", path).ptr, &own) == 0 || stat(path, &own) != 0 ||
           stat(arena_printf(arena, "%s/..", path).ptr, &above) != 0 ||
           (own.st_dev == above.st_dev && own.st_ino == above.st_ino);
}

static bool list_folder(struct snapshot *snapshot, struct error *error)
{
    struct wheel_files *files = &snapshot->files;
    if (!wheel_files_of_folder(files, snapshot->name, error))
        return false;
    for (size_t i = 0; i < files->list.len; i++)
        files->list.items[i].path =
            path_resolve(STR_NONE, files->list.items[i].path, &files->arena);
    for (size_t i = 0; i < files->others.len; i++)
        files->others.items[i].path =
            path_resolve(STR_NONE, files->others.items[i].path, &files->arena);
    struct str folder = path_resolve(STR_NONE, str_from(snapshot->name), &files->arena);
    while (!is_top(folder, &files->arena))
        add_others_of(files, folder = path_resolve(folder, STR(".."), &files->arena));
    return true;
}

static int by_path(const void *left, const void *right)
{
    return str_cmp(((const struct git_file *)left)->path, ((const struct git_file *)right)->path);
}

bool snapshot_list(struct snapshot *snapshot, struct error *error)
{
    if (snapshot->kind == SNAPSHOT_FOLDER && !list_folder(snapshot, error))
        return false;
    if (snapshot->kind == SNAPSHOT_WORK_TREE)
        wheel_files_of_work_tree(&snapshot->files);
    /* pip takes the files as they are, not as git would store them. */
    for (size_t i = 0; i < snapshot->files.list.len; i++)
        snapshot->files.list.items[i].id = STR("");
    if (is_on_disk(snapshot))
        wheel_files_add_from_index(&snapshot->files,
                                   snapshot->kind == SNAPSHOT_FOLDER ? snapshot->name : ".");
    if (snapshot->kind == SNAPSHOT_REVISION || snapshot->kind == SNAPSHOT_INDEX)
        wheel_files_list(&snapshot->files,
                         snapshot->kind == SNAPSHOT_INDEX ? NULL : snapshot->name);
    VEC_SORT(&snapshot->files.others, by_path);
    add_linked_wheels(snapshot);
    if (is_on_disk(snapshot))
        find_blobs_behind_links(snapshot);
    return true;
}
