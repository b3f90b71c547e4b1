#include "diff/area.h"

static bool is_one_of(struct str name, const char *const *names)
{
    while (*names && !str_is(name, *names))
        names++;
    return *names != NULL;
}

/* What follows the first folder of `path` that has one of the names; or empty. */
static struct str below_folder(struct str path, const char *const *names)
{
    for (struct str folder; str_cut(path, '/', &folder, &path);)
        if (is_one_of(folder, names))
            return path;
    return STR_NONE;
}

struct str area_vendored_part(struct str path)
{
    static const char *const folders[] = {
        "_vendor",   "vendor",     "_vendored",   "vendored",     "extern",     "_extern",
        "externals", "_externals", "third_party", "_third_party", "thirdparty", NULL,
    };
    return below_folder(path, folders);
}

enum area area_of(struct str path)
{
    /* Not "test" or "testing": django.test and numpy.testing are public API. */
    static const char *const tests[] = {"tests", "_tests", NULL};
    static const char *const locales[] = {"LC_MESSAGES", NULL};
    struct str name = str_basename(path);
    if (below_folder(path, locales).len || str_ends(name, STR(".po")) || str_ends(name, STR(".mo")))
        return AREA_TRANSLATIONS;
    if (below_folder(path, tests).len || str_is(name, "conftest.py") ||
        (str_starts(name, STR("test_")) && str_ends(name, STR(".py"))) ||
        str_ends(name, STR("_test.py")))
        return AREA_TESTS;
    return area_vendored_part(path).len ? AREA_VENDORED : AREA_OWN;
}
