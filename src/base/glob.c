#include "base/glob.h"

#include <fnmatch.h>

#include "base/alloc.h"

static bool glob_matches(const char *glob, const char *path)
{
    struct str trimmed = str_from(glob);
    str_eat(&trimmed, STR("./"));
    str_eat_end(&trimmed, STR("/"));
    char *pattern = str_dup(trimmed);
    const char *base = str_basename(str_from(path)).ptr;
    bool matches = strcmp(pattern, path) == 0 || fnmatch(pattern, path, FNM_LEADING_DIR) == 0 ||
                   (!strchr(glob, '/') && fnmatch(pattern, base, 0) == 0);
    free(pattern);
    return matches;
}

bool globs_match(struct globs globs, struct str path)
{
    if (!globs.len)
        return false;
    char *text = str_dup(path);
    bool matches = false;
    for (size_t i = 0; i < globs.len && !matches; i++)
        matches = glob_matches(globs.items[i], text);
    free(text);
    return matches;
}
