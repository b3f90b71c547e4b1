#include "git/paths.h"

#include <fnmatch.h>

bool path_from_top(struct buf *result, struct str folder, struct str path)
{
    result->len = 0;
    if (str_starts(path, STR("/")))
        return false;
    for (struct str name; str_next(&folder, '/', &name) || str_next(&path, '/', &name);) {
        if (str_eq_nocase(name, STR(".git")) || (str_is(name, "..") && !result->len))
            return false;
        if (str_is(name, "..")) {
            result->len = str_dirname(buf_str(result)).len;
        } else if (name.len && !str_is(name, ".")) {
            buf_puts(result, result->len ? "/" : "");
            buf_add(result, name);
        }
    }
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
    struct buf glob = {0};
    for (size_t i = 0; i < count; i++) {
        struct str text = str_from(words[i]);
        bool from_top = false, excludes = false;
        if (take_magic(&text, &from_top, &excludes) &&
            path_from_top(&glob, from_top ? STR_NONE : folder, text))
            VEC_PUSH(&pathspecs.list,
                     (struct pathspec){arena_str(&pathspecs.arena, buf_str(&glob)), excludes});
        else if (!excludes)
            VEC_PUSH(&pathspecs.list, (struct pathspec){STR("")});
    }
    buf_release(&glob);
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

static bool are_met(const struct pathspecs *pathspecs, const char *path,
                    bool (*includes)(struct str glob, const char *path))
{
    bool narrowed = false, included = false;
    for (size_t i = 0; i < pathspecs->list.len; i++) {
        const struct pathspec *pathspec = &pathspecs->list.items[i];
        if (pathspec->excludes && matches(pathspec->glob, path))
            return false;
        narrowed |= !pathspec->excludes;
        included |= !pathspec->excludes && includes(pathspec->glob, path);
    }
    return included || !narrowed;
}

bool pathspecs_match(const struct pathspecs *pathspecs, const char *path)
{
    return are_met(pathspecs, path, matches);
}

bool pathspecs_reach(const struct pathspecs *pathspecs, const char *folder)
{
    return are_met(pathspecs, folder, reaches);
}

void pathspecs_release(struct pathspecs *pathspecs)
{
    VEC_RELEASE(&pathspecs->list);
    arena_release(&pathspecs->arena);
}
