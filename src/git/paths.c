#include "git/paths.h"

#include <fnmatch.h>

struct str path_resolve(struct str folder, struct str path, struct arena *arena)
{
    if (folder.len && !str_starts(path, STR("/")))
        path = arena_printf(arena, "%.*s/%.*s", STR_ARG(folder), STR_ARG(path));
    struct buf result = {0};
    buf_puts(&result, str_starts(path, STR("/")) ? "/" : "");
    size_t root = result.len;
    for (struct str name; str_next(&path, '/', &name);) {
        bool can_go_up = result.len > root && !str_is(str_basename(buf_str(&result)), "..");
        if (str_is(name, "..") && (can_go_up || root)) {
            result.len = max_size(root, str_dirname(buf_str(&result)).len);
        } else if (name.len && !str_is(name, ".")) {
            buf_puts(&result, result.len > root ? "/" : "");
            buf_add(&result, name);
        }
    }
    struct str resolved = arena_str(arena, buf_str(&result));
    buf_release(&result);
    return resolved;
}

bool path_is_inside(struct str resolved)
{
    for (struct str name; str_next(&resolved, '/', &name);)
        if (!name.len || str_is(name, "..") || str_eq_nocase(name, STR(".git")))
            return false;
    return true;
}

struct pathspec {
    struct str glob; /* from the top; empty for all */
    bool excludes;
};

/* False for magic that we do not know. */
static bool take_magic(struct str *text, bool *from_top, bool *excludes)
{
    struct str magic, word;
    if (str_eat(text, STR(":(")) && str_cut(*text, ')', &magic, text)) {
        bool known = true;
        while (str_next(&magic, ',', &word)) {
            *from_top |= str_is(word, "top");
            *excludes |= str_is(word, "exclude");
            known &= str_is(word, "top") || str_is(word, "exclude");
        }
        return known;
    }
    for (bool more = str_eat(text, STR(":")); more && !str_eat(text, STR(":"));) {
        if (str_eat(text, STR("/")))
            *from_top = true;
        else if (str_eat(text, STR("!")) || str_eat(text, STR("^")))
            *excludes = true;
        else
            more = false;
    }
    return true;
}

struct pathspecs pathspecs_parse(const char *const *words, size_t count, struct str folder)
{
    struct pathspecs pathspecs = {0};
    for (size_t i = 0; i < count; i++) {
        struct str text = str_from(words[i]);
        bool from_top = false, excludes = false, known = take_magic(&text, &from_top, &excludes);
        struct str glob = path_resolve(from_top ? STR_NONE : folder, text, &pathspecs.arena);
        if (known && path_is_inside(glob))
            VEC_PUSH(&pathspecs.list, (struct pathspec){glob, excludes});
        else if (!excludes)
            VEC_PUSH(&pathspecs.list, (struct pathspec){STR("")});
    }
    return pathspecs;
}

static bool matches(struct str glob, const char *path)
{
    return !glob.len || str_is(glob, path) || fnmatch(glob.ptr, path, FNM_LEADING_DIR) == 0;
}

/* Whether the two agree as far as the glob is plain text. */
static bool reaches(struct str glob, const char *folder)
{
    size_t plain = strcspn(glob.ptr, "*?[\\");
    return matches(glob, folder) || str_starts(glob, str_from(folder)) ||
           (plain < glob.len && str_starts(str_from(folder), str_head(glob, plain)));
}

/* Whether it matches all in `folder`. A `?` that takes the final slash matches nothing there. */
static bool covers(struct str glob, const char *folder)
{
    char *name = str_dup(str_dirname(str_from(folder)));
    bool covered = matches(glob, str_ends(glob, STR("*")) ? folder : name);
    free(name);
    return covered;
}

typedef bool glob_test(struct str glob, const char *path);

static bool are_met(const struct pathspecs *pathspecs, const char *path, glob_test *includes,
                    glob_test *excludes)
{
    bool narrowed = false, included = false;
    for (size_t i = 0; i < pathspecs->list.len; i++) {
        const struct pathspec *pathspec = &pathspecs->list.items[i];
        if (pathspec->excludes && excludes(pathspec->glob, path))
            return false;
        narrowed |= !pathspec->excludes;
        included |= !pathspec->excludes && includes(pathspec->glob, path);
    }
    return included || !narrowed;
}

bool pathspecs_match(const struct pathspecs *pathspecs, const char *path)
{
    return are_met(pathspecs, path, matches, matches);
}

bool pathspecs_reach(const struct pathspecs *pathspecs, const char *folder)
{
    return are_met(pathspecs, folder, reaches, covers);
}

void pathspecs_release(struct pathspecs *pathspecs)
{
    VEC_RELEASE(&pathspecs->list);
    arena_release(&pathspecs->arena);
}
