#include "archive/area.h"

static bool is_one_of(struct str name, const struct str *names)
{
    while (names->ptr && !str_eq(name, *names))
        names++;
    return names->ptr != NULL;
}

/* What follows the first folder of `path` that has one of the names; or empty. */
static struct str below_folder(struct str path, const struct str *names)
{
    for (struct str folder; str_cut(path, '/', &folder, &path);)
        if (is_one_of(folder, names))
            return path;
    return STR_NONE;
}

struct str area_vendored_part(struct str path)
{
    static const struct str folders[] = {
        STR_INIT("_vendor"),      STR_INIT("vendor"),     STR_INIT("_vendored"),
        STR_INIT("vendored"),     STR_INIT("extern"),     STR_INIT("_extern"),
        STR_INIT("externals"),    STR_INIT("_externals"), STR_INIT("third_party"),
        STR_INIT("_third_party"), STR_INIT("thirdparty"), {0},
    };
    return below_folder(path, folders);
}

enum area area_of(struct str path)
{
    /* Not "test" or "testing": django.test and numpy.testing are public API. */
    static const struct str tests[] = {STR_INIT("tests"), STR_INIT("_tests"), {0}};
    static const struct str locales[] = {STR_INIT("LC_MESSAGES"), {0}};
    struct str name = str_basename(path);
    if (below_folder(path, locales).len || str_ends(name, STR(".po")) || str_ends(name, STR(".mo")))
        return AREA_TRANSLATIONS;
    if (below_folder(path, tests).len || str_is(name, "conftest.py") || str_is(name, "tests.py") ||
        (str_starts(name, STR("test_")) && str_ends(name, STR(".py"))) ||
        str_ends(name, STR("_test.py")))
        return AREA_TESTS;
    return area_vendored_part(path).len ? AREA_VENDORED : AREA_OWN;
}
