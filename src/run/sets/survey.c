#include "run/sets/survey.h"

#include <unistd.h>

#include "git/repo/ask.h"
#include "parse/toml.h"

enum {
    MOST_INCLUDES = 100 /* of one lock file, at any depth */
};

/* whl.lock is from the top, where there is one; --lock is from the current folder. */
struct named_locks named_locks_of(struct run *run)
{
    const struct arguments *sources[] = {&run->configured, run->arguments};
    struct arena *arena = &run->arena;
    struct named_locks locks = {
        arena_array(arena, sources[0]->flags.len + sources[1]->flags.len, sizeof *locks.items)};
    if (!arguments_find(sources[0], OPTION_LOCK) && !arguments_find(sources[1], OPTION_LOCK))
        return locks;
    struct buf top = {0};
    char *here = getcwd(NULL, 0);
    bool has_top = git_ask(GIT_ARGS("rev-parse", "--show-toplevel"), &top, NULL) && top.len;
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        for (size_t j = 0; j < sources[i]->flags.len; j++) {
            const struct flag *flag = &sources[i]->flags.items[j];
            if (flag->id != OPTION_LOCK)
                continue;
            struct str given = str_from(flag->text);
            struct str path =
                path_resolve(!i && has_top ? buf_str(&top) : str_from(here), given, arena);
            struct str inside = has_top ? path : path_resolve(STR_NONE, given, arena);
            if (has_top && !(str_eat(&inside, buf_str(&top)) && str_eat(&inside, STR("/"))))
                inside = STR_NONE;
            locks.items[locks.len++] = (struct named_lock){given, path, inside};
            locks.len = given.len ? locks.len : 0;
        }
    }
    free(here);
    buf_release(&top);
    return locks;
}

static struct found_set *set_of(struct tree_survey *survey, struct str wheel_path)
{
    struct str folder = set_folder_of(wheel_path);
    size_t place = *map_put(&survey->places, folder, survey->sets.len);
    if (place == survey->sets.len)
        VEC_PUSH(&survey->sets, (struct found_set){folder});
    return &survey->sets.items[place];
}

static void add_trouble(struct tree_survey *survey, struct str path, const char *cause)
{
    VEC_PUSH(&survey->troubles, arena_printf(&survey->snapshot.files.arena, "cannot read %.*s: %s",
                                             STR_ARG(path), cause));
}

/* With the files that it includes. `content` is that of `path`, and is released. */
static bool read_lock(struct tree_survey *survey, struct snapshot *snapshot, struct set_lock *lock,
                      struct str path, struct file_bytes *content)
{
    VEC(struct str) paths = {0};
    struct map seen = {0};
    struct error error;
    size_t troubles = survey->troubles.len;
    VEC_PUSH(&paths, path);
    map_put(&seen, path, 1);
    for (size_t i = 0; i < min_size(paths.len, MOST_INCLUDES); i++) {
        path = paths.items[i];
        /* A file that was merely found may include one that only some have. */
        bool is_loaded = !i || snapshot_load(snapshot, path, content, &error);
        if (is_loaded ? !lock_parse(&lock->lock, str_basename(path), content->bytes, &error)
                      : lock->is_given)
            add_trouble(survey, path, error.text);
        else if (lock->is_given && lock->lock.is_foreign)
            add_trouble(survey, path,
                        "it is not a requirements file, pylock.toml, uv.lock, poetry.lock or "
                        "pdm.lock; export it as one of those");
        lock->print = lock->print * 31 + hash_bytes(content->bytes);
        file_release(content);
        *content = (struct file_bytes){0};
        for (size_t j = 0; j < lock->lock.includes.len; j++) {
            struct str name = lock->lock.includes.items[j];
            struct str next = path_resolve(str_dirname(path), name, &lock->lock.arena);
            if (str_find(name, STR("://")) == STR_NOT_FOUND && !(*map_put(&seen, next, 0))++)
                VEC_PUSH(&paths, next);
        }
        lock->lock.includes.len = 0;
    }
    if (paths.len > MOST_INCLUDES)
        add_trouble(survey, lock->path, "it includes more than 100 files");
    VEC_RELEASE(&paths);
    map_release(&seen);
    return survey->troubles.len == troubles;
}

static const struct set_lock *find_lock(const struct tree_survey *survey, struct str path)
{
    for (size_t i = 0; survey && i < survey->locks.len; i++)
        if (str_eq(survey->locks.items[i].path, path))
            return &survey->locks.items[i];
    return NULL;
}

static void add_named_lock(struct tree_survey *survey, const struct named_lock *named,
                           const struct tree_survey *newer)
{
    struct snapshot disk = {SNAPSHOT_FOLDER}, *snapshot = &survey->snapshot;
    bool is_inside = named->in_tree.len && snapshot->kind != SNAPSHOT_FOLDER;
    struct set_lock lock = {
        is_inside ? named->in_tree : path_resolve(STR_NONE, named->given, &snapshot->files.arena),
        .is_given = true};
    const struct set_lock *later = find_lock(newer, lock.path);
    struct file_bytes content = {0};
    struct error error;
    if (find_lock(survey, lock.path))
        return;
    lock.is_in_tree = is_inside && snapshot_load(snapshot, lock.path, &content, &error);
    if (lock.is_in_tree) {
        survey->lacks_named_lock |= !read_lock(survey, snapshot, &lock, lock.path, &content);
    } else if (later && later->is_in_tree) {
        return;
    } else if (file_load(&content, named->on_disk.ptr, &error)) {
        survey->lacks_named_lock |= !read_lock(survey, &disk, &lock, named->on_disk, &content);
    } else {
        add_trouble(survey, named->given, error.text);
        survey->lacks_named_lock = true;
    }
    VEC_PUSH(&survey->locks, lock);
    wheel_files_release(&disk.files);
}

struct manifest {
    struct tree_survey *survey;
    struct str path;
    const struct map *wheels;
};

static void read_manifest_item(void *context, const struct toml_item *item)
{
    const struct manifest *manifest = context;
    struct snapshot *snapshot = &manifest->survey->snapshot;
    struct arena *arena = &snapshot->files.arena;
    if (item->key_count != 1 || !str_is(item->keys[0], "wheels") || !item->value.len)
        return;
    struct str path = path_resolve(str_dirname(manifest->path), item->value, arena);
    bool is_elsewhere =
        snapshot->kind == SNAPSHOT_FOLDER &&
        (access(path.ptr, F_OK) == 0 ||
         !path_is_in(path, path_resolve(STR_NONE, str_from(snapshot->name), arena)));
    if (!map_get(manifest->wheels, path) && !is_elsewhere) {
        struct found_set *set = set_of(manifest->survey, path);
        VEC_PUSH(&set->missing, (struct missing_wheel){manifest->path, path});
    }
}

/* `paths` has those of the wheels, and of all the folders that hold one. */
static void add_other(struct tree_survey *survey, struct str path, const struct map *paths)
{
    struct snapshot *snapshot = &survey->snapshot;
    struct set_lock lock = {path, str_dirname(path), .is_in_tree = true};
    /* Above a folder, paths need not start alike. */
    if (snapshot->kind == SNAPSHOT_FOLDER && str_is(str_basename(lock.folder), ".."))
        lock.folder = STR_NONE;
    bool is_lock = is_lock_name(str_basename(path));
    if (is_lock && ((lock.folder.len && !map_get(paths, lock.folder)) || !paths->len ||
                    find_lock(survey, path)))
        return;
    struct file_bytes content = {0};
    struct error error;
    if (!snapshot_load(snapshot, path, &content, &error) ||
        (!is_lock && !toml_scan(content.bytes, read_manifest_item,
                                &(struct manifest){survey, path, paths}, &error))) {
        add_trouble(survey, path, error.text);
    } else if (is_lock) {
        read_lock(survey, snapshot, &lock, path, &content);
        VEC_PUSH(&survey->locks, lock);
    }
    file_release(&content);
}

bool survey_list(struct tree_survey *survey, struct error *error)
{
    const struct wheel_files *files = &survey->snapshot.files;
    if (!snapshot_list(&survey->snapshot, error))
        return false;
    for (size_t i = 0; i < files->list.len; i++) {
        struct found_set *set = set_of(survey, files->list.items[i].path);
        VEC_PUSH(&set->wheels, &files->list.items[i]);
    }
    return true;
}

void survey_read(struct tree_survey *survey, struct named_locks named,
                 const struct tree_survey *newer)
{
    const struct wheel_files *files = &survey->snapshot.files;
    struct map paths = {0};
    for (size_t i = 0; i < files->list.len; i++)
        for (struct str path = files->list.items[i].path; path.len; path = str_dirname(path))
            map_put(&paths, path, 0);
    for (size_t i = 0; i < named.len; i++)
        add_named_lock(survey, &named.items[i], newer);
    for (size_t i = 0; i < files->others.len; i++)
        if (!git_file_is_wheel(&files->others.items[i]))
            add_other(survey, files->others.items[i].path, &paths);
    map_release(&paths);
}

struct found_set survey_set(const struct tree_survey *survey, struct str folder)
{
    const size_t *place = map_get(&survey->places, folder);
    return place ? survey->sets.items[*place] : (struct found_set){folder};
}

void survey_release(struct tree_survey *survey)
{
    for (size_t i = 0; i < survey->sets.len; i++) {
        VEC_RELEASE(&survey->sets.items[i].wheels);
        VEC_RELEASE(&survey->sets.items[i].missing);
    }
    for (size_t i = 0; i < survey->locks.len; i++)
        lock_release(&survey->locks.items[i].lock);
    VEC_RELEASE(&survey->sets);
    VEC_RELEASE(&survey->locks);
    VEC_RELEASE(&survey->troubles);
    map_release(&survey->places);
    wheel_files_release(&survey->snapshot.files);
}
