#include "lookup/naming.h"

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include "git/repo/history.h"
#include "git/repo/tree.h"
#include "git/repo/work_tree.h"
#include "parse/wheel_name.h"
#include "run/complain.h"
#include "run/sought.h"

struct query {
    struct sought project, version; /* the latter may have no text */
    const struct arguments *arguments;
    VEC(const char *) fitting, other_tags; /* names to load */
    struct map seen;
    struct arena *arena;
};

static bool tag_matches(const char *glob, struct str tag, struct arena *arena)
{
    return fnmatch(glob, arena_str(arena, tag).ptr, 0) == 0;
}

bool wheel_has_wanted_tag(struct str path, const struct arguments *arguments)
{
    const struct flag *wanted = arguments_find(arguments, OPTION_TAG);
    struct wheel_name name;
    if (!wanted || !wheel_name_parse(path, &name))
        return !wanted;
    struct arena arena = {0};
    size_t count;
    const struct str *tags = wheel_name_expand_tags(&name, &arena, &count);
    bool matches = tag_matches(wanted->text, name.tags, &arena);
    for (size_t i = 0; i < count; i++) {
        matches |= tag_matches(wanted->text, tags[i], &arena);
        for (struct str rest = tags[i], part; str_next(&rest, '-', &part);)
            matches |= tag_matches(wanted->text, part, &arena);
    }
    arena_release(&arena);
    return matches;
}

/* A wheel that has moved or was rebuilt counts once, as it was last. */
static bool is_new_to(struct query *query, const struct git_file *file)
{
    const char *id = file->id.ptr;
    struct str keys[] = {
        arena_str(query->arena, file->path),
        arena_printf(query->arena, "%.*s %s", STR_ARG(str_basename(file->path)), id),
    };
    bool is_new = true;
    for (size_t i = 0; i < (git_id_is_zero(file->id) ? 1 : 2); i++)
        is_new &= !(*map_put(&query->seen, keys[i], 0))++;
    return is_new;
}

/* The wheel's name is `start` and then its path, less `cut`. */
static void offer(struct query *query, const struct git_file *file, const char *start, size_t cut)
{
    struct wheel_name name;
    wheel_name_parse(file->path, &name);
    if (!sought_offer(&query->project, wheel_path_project(file->path)) ||
        (query->version.text && !sought_offer(&query->version, name.version)) ||
        !is_new_to(query, file))
        return;
    const char *whole = arena_printf(query->arena, "%s%s", start, file->path.ptr + cut).ptr;
    if (wheel_has_wanted_tag(file->path, query->arguments))
        VEC_PUSH(&query->fitting, whole);
    else
        VEC_PUSH(&query->other_tags, whole);
}

/* Goes to the top and back, as the user's other operands are paths from here. */
static void search_work_tree(struct query *query)
{
    struct buf up = {0}, down = {0};
    struct wheel_files files = {0};
    struct error ignored;
    if (git_ask(GIT_ARGS("rev-parse", "--show-cdup"), &up, NULL) &&
        git_ask(GIT_ARGS("rev-parse", "--show-prefix"), &down, NULL) && work_tree_enter(&ignored)) {
        wheel_files_of_work_tree(&files);
        if (down.len && chdir(buf_cstr(&down)) != 0)
            fatal("cannot go back to the current folder");
    }
    for (size_t i = 0; i < files.list.len; i++) {
        bool is_below = str_starts(files.list.items[i].path, buf_str(&down));
        offer(query, &files.list.items[i], is_below ? "" : buf_cstr(&up), is_below ? down.len : 0);
    }
    wheel_files_release(&files);
    buf_release(&up);
    buf_release(&down);
}

static void search_head(struct query *query)
{
    struct wheel_files files;
    wheel_files_list(&files, "HEAD");
    for (size_t i = 0; i < files.list.len; i++)
        offer(query, &files.list.items[i], "HEAD:", 0);
    wheel_files_release(&files);
}

static void search_history(struct query *query, const char *revision, const char *project)
{
    struct history history;
    history_start(&history, GIT_ARGS("--ignore-missing", revision), project, false);
    struct commit commit;
    for (; history_next(&history, &commit); commit_release(&commit)) {
        struct range_changes changes;
        history_list(&history, &commit, 0, &changes);
        const char *start = arena_printf(query->arena, "%s:", commit.short_id.ptr).ptr;
        for (size_t i = 0; i < changes.listed.list.len; i++)
            if (git_file_is_regular(&changes.listed.list.items[i].new))
                offer(query, &changes.listed.list.items[i].new, start, 0);
        range_changes_release(&changes);
    }
    commit_release(&commit);
    struct error error;
    if (!history_finish(&history, &error))
        complain("%s", error.text);
}

/* Each place is searched only if those before it had nothing. The last is for the nearest names. */
static void search(struct query *query, bool has_work_tree)
{
    (has_work_tree ? search_work_tree : search_head)(query);
    if (query->version.text && !query->fitting.len)
        search_history(query, "HEAD", query->project.text);
    if (query->version.text && !query->fitting.len)
        search_history(query, "--all", query->project.found ? query->project.text : NULL);
}

static void list_names(const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        complain("  %s", names[i]);
}

static const char *conclude(struct query *query, const char *name)
{
    bool has_project = sought_finish(&query->project);
    query->version.found |= !has_project || !query->version.text;
    if (!sought_finish(&query->version) || !has_project)
        return NULL;
    if (query->fitting.len == 1)
        return query->fitting.items[0];
    if (query->fitting.len) {
        complain("%zu wheels fit '%s'; choose with %s--tag=GLOB or one of these names:",
                 query->fitting.len, name, query->version.text ? "" : "PROJECT==VERSION, ");
        list_names(query->fitting.items, query->fitting.len);
    } else {
        complain("no wheel of '%s' matches --tag=%s; it has:", name,
                 arguments_find(query->arguments, OPTION_TAG)->text);
        list_names(query->other_tags.items, query->other_tags.len);
    }
    return NULL;
}

void hint_at_shallow_clone(void)
{
    if (repository_is_shallow())
        complain("this is a shallow clone; " DEEPEN_HINT);
}

static bool is_project_name(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!ascii_is_alnum(text.ptr[i]) && !(i && strchr("._-", text.ptr[i])))
            return false;
    return text.len && !str_ends(text, STR(".whl"));
}

const char *wheel_name_resolve(const char *name, const struct arguments *arguments,
                               struct arena *arena)
{
    const char *equals = strstr(name, "==");
    struct str project = {name, equals ? (size_t)(equals - name) : strlen(name)};
    struct stat status;
    if (!is_project_name(project) || (stat(name, &status) == 0 && !S_ISDIR(status.st_mode)))
        return name;
    bool has_work_tree;
    struct error error;
    if (!repository_find(&has_work_tree, &error)) {
        if (equals)
            complain("cannot look for %s: %s", name, error.text);
        return equals ? NULL : name;
    }
    struct query query = {.project = {SOUGHT_PROJECT, arena_str(arena, project).ptr},
                          .version = {SOUGHT_VERSION, equals ? equals + 2 : NULL},
                          .arguments = arguments,
                          .arena = arena};
    search(&query, has_work_tree);
    const char *found = conclude(&query, name);
    if (equals && !query.fitting.len)
        hint_at_shallow_clone();
    VEC_RELEASE(&query.fitting);
    VEC_RELEASE(&query.other_tags);
    map_release(&query.seen);
    return found;
}
