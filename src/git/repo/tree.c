#include "git/repo/tree.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

#include "git/paths.h"
#include "git/repo/ask.h"
#include "parse/lock.h"

static bool is_listed(struct str path)
{
    return str_ends(path, STR(".whl")) || bears_on_wheels(str_basename(path));
}

/* The fields are "MODE ID STAGE" in the index, and "MODE TYPE ID" in a tree. */
static bool parse_entry(struct str entry, bool of_index, struct git_file *file)
{
    struct str fields, mode, second, third;
    str_cut(entry, '\t', &fields, &file->path);
    str_cut(fields, ' ', &mode, &fields);
    str_cut(fields, ' ', &second, &third);
    file->id = of_index ? second : third;
    return git_mode_parse(mode, &file->mode) && (!of_index || str_is(third, "0"));
}

static void add_file(struct wheel_files *files, struct git_file file)
{
    if (file.mode == GIT_MODE_GITLINK)
        VEC_PUSH(&files->submodules, git_file_copy(file, &files->arena));
    else if (git_file_is_wheel(&file) && git_file_is_regular(&file))
        VEC_PUSH(&files->list, git_file_copy(file, &files->arena));
    else
        VEC_PUSH(&files->others, git_file_copy(file, &files->arena));
}

/* After `git add -N` the index has an empty blob for the path, which no commit will get. */
static bool is_only_intended(const struct git_file *file)
{
    if (!str_starts(file->id, STR("e69de29bb2d1d643")) &&
        !str_starts(file->id, STR("473a0f4c3be8a936")))
        return false;
    struct buf path = {0}, added = {0};
    buf_printf(&path, ":(top,literal)%.*s", STR_ARG(file->path));
    git_run(GIT_ARGS("--no-literal-pathspecs", "diff-files", "--name-only", "--diff-filter=A", "--",
                     buf_cstr(&path)),
            &added, NULL);
    bool is_intended = added.len;
    buf_release(&path);
    buf_release(&added);
    return is_intended;
}

void wheel_files_list(struct wheel_files *files, const char *revision)
{
    *files = (struct wheel_files){0};
    struct buf text = {0};
    if (revision)
        git_run(GIT_ARGS("ls-tree", "-r", "-z", "--full-tree", revision), &text, NULL);
    else
        git_run(GIT_ARGS("--no-literal-pathspecs", "ls-files", "-z", "--stage", "--full-name", "--",
                         ":/"),
                &text, NULL);
    struct git_file file;
    for (struct str rest = buf_str(&text), entry; str_next(&rest, '\0', &entry);)
        if (parse_entry(entry, !revision, &file) &&
            (file.mode == GIT_MODE_GITLINK || is_listed(file.path)) &&
            (revision || !is_only_intended(&file)))
            add_file(files, file);
    buf_release(&text);
}

void wheel_files_with_submodules(struct wheel_files *files)
{
    *files = (struct wheel_files){0};
    struct buf text = {0};
    git_run(GIT_ARGS("ls-files", "-z", "--recurse-submodules"), &text, NULL);
    for (struct str rest = buf_str(&text), path; str_next(&rest, '\0', &path);)
        if (str_ends(path, STR(".whl")))
            add_file(files, (struct git_file){GIT_MODE_FILE, path, STR("0")});
    buf_release(&text);
}

static int by_path(const void *left, const void *right)
{
    return str_cmp(((const struct git_file *)left)->path, ((const struct git_file *)right)->path);
}

unsigned work_tree_mode(const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISLNK(status.st_mode)))
        return 0;
    if (S_ISLNK(status.st_mode))
        return GIT_MODE_SYMLINK;
    return status.st_mode & S_IXUSR ? GIT_MODE_EXECUTABLE : GIT_MODE_FILE;
}

void wheel_files_of_work_tree(struct wheel_files *files)
{
    *files = (struct wheel_files){0};
    struct buf text = {0};
    git_run(GIT_ARGS("--no-literal-pathspecs", "ls-files", "-z", "--cached", "--others",
                     "--exclude-standard", "--", ":/"),
            &text, NULL);
    struct str last = STR_NONE; /* an unmerged path comes once for each stage */
    for (struct str rest = buf_str(&text), path; str_next(&rest, '\0', &path); last = path) {
        if (!is_listed(path) || str_eq(path, last))
            continue;
        struct git_file file = {work_tree_mode(path.ptr), path, STR("0")};
        if (file.mode)
            add_file(files, file);
    }
    VEC_SORT(&files->list, by_path);
    buf_release(&text);
}

/* NOLINTNEXTLINE(misc-no-recursion): the length of a path bounds the depth */
static bool add_folder(struct wheel_files *files, struct str folder, struct error *error)
{
    DIR *listing = opendir(folder.ptr);
    if (!listing)
        return FAIL(error, "cannot read %s: %s", folder.ptr, strerror(errno));
    bool listed = true;
    for (const struct dirent *entry; listed && (entry = readdir(listing));) {
        struct str name = str_from(entry->d_name);
        if (str_is(name, ".") || str_is(name, "..") || str_is(name, ".git"))
            continue;
        struct str path = arena_printf(&files->arena, "%s%s%s", folder.ptr,
                                       str_ends(folder, STR("/")) ? "" : "/", name.ptr);
        struct stat status;
        if (lstat(path.ptr, &status) != 0)
            listed = FAIL(error, "cannot read %s: %s", path.ptr, strerror(errno));
        else if (S_ISDIR(status.st_mode))
            listed = add_folder(files, path, error);
        else if (is_listed(name) && work_tree_mode(path.ptr))
            add_file(files, (struct git_file){GIT_MODE_FILE, path, STR("")});
    }
    closedir(listing);
    return listed;
}

bool wheel_files_of_folder(struct wheel_files *files, const char *folder, struct error *error)
{
    *files = (struct wheel_files){0};
    bool listed = add_folder(files, str_from(folder), error);
    VEC_SORT(&files->list, by_path);
    return listed;
}

/* The entries at and below `path`, from the current folder. "S " starts those not checked out. */
static void list_tagged(struct buf *text, struct str path)
{
    char *pathspec = str_dup(path);
    git_run(GIT_ARGS("--literal-pathspecs", "ls-files", "-z", "-t", "--stage", "--", pathspec),
            text, NULL);
    free(pathspec);
}

void wheel_files_add_from_index(struct wheel_files *files, const char *folder)
{
    struct buf text = {0};
    char *here = realpath(".", NULL), *real = realpath(folder, NULL);
    if (here && real)
        list_tagged(&text, str_from(real));
    struct git_file file;
    for (struct str rest = buf_str(&text), entry; str_next(&rest, '\0', &entry);) {
        if (!parse_entry(str_skip(entry, 2), true, &file) ||
            !(file.mode == GIT_MODE_GITLINK || (entry.ptr[0] == 'S' && is_listed(file.path))))
            continue;
        /* Paths must start as the folder is spelt, to fall into one set with those on the disk. */
        struct str below = path_resolve(str_from(here), file.path, &files->arena);
        if (!str_eat(&below, str_from(real)))
            continue;
        str_eat(&below, STR("/"));
        file.path = path_resolve(str_from(folder), below, &files->arena);
        if (file.path.len && !work_tree_mode(file.path.ptr))
            add_file(files, file);
    }
    VEC_SORT(&files->list, by_path);
    free(here);
    free(real);
    buf_release(&text);
}

struct git_file index_file_at(struct str path, bool only_sparse, struct arena *arena)
{
    struct buf text = {0};
    struct str entry, rest;
    struct git_file listed, file = {0};
    list_tagged(&text, path);
    str_cut(buf_str(&text), '\0', &entry, &rest);
    if (!rest.len && (!only_sparse || str_starts(entry, STR("S "))) &&
        parse_entry(str_skip(entry, 2), true, &listed))
        file = git_file_copy((struct git_file){listed.mode, path, listed.id}, arena);
    buf_release(&text);
    return file;
}

void wheel_files_release(struct wheel_files *files)
{
    VEC_RELEASE(&files->submodules);
    VEC_RELEASE(&files->list);
    VEC_RELEASE(&files->others);
    arena_release(&files->arena);
}
