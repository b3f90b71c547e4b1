#include "archive/place.h"

#include "base/utf8.h"
#include "parse/text.h"
#include "parse/wheel_name.h"

static bool is_separator(int c)
{
    return c == '/' || c == '\\';
}

static bool is_name_byte(int c)
{
    return !is_separator(c);
}

struct str path_take_name(struct str *path)
{
    struct str name = text_take_while(path, is_name_byte);
    text_take_while(path, is_separator);
    return name;
}

/* Takes the first folder of `*path` if it is called `name`. */
static bool eat_folder(struct str *path, const char *name)
{
    struct str rest = *path;
    if (!text_starts_nocase(rest, name) ||
        name_as_stored(path_take_name(&rest)).len != strlen(name) || !rest.len)
        return false;
    *path = rest;
    return true;
}

/* Takes a folder such as "python3.12" or "pypy3.10". */
static bool eat_interpreter_folder(struct str *path)
{
    struct str rest = *path, name = path_take_name(&rest);
    if (!rest.len || (!text_starts_nocase(name, "python") && !text_starts_nocase(name, "pypy")))
        return false;
    *path = rest;
    return true;
}

static bool eat_site_folder(struct str *path)
{
    return eat_folder(path, "site-packages") || eat_folder(path, "dist-packages");
}

static bool eat_project_folder(struct str *path, struct str project)
{
    struct str rest = *path;
    if (project_compare(name_as_stored(path_take_name(&rest)), project) != 0 || !rest.len)
        return false;
    *path = rest;
    return true;
}

/* Takes "include/site/python3.12/PROJECT", or one of its shorter forms. */
static bool eat_headers_folder(struct str *path, struct str project)
{
    if (!eat_folder(path, "include"))
        return false;
    eat_folder(path, "site");
    return eat_project_folder(path, project) ||
           (eat_interpreter_folder(path) && eat_project_folder(path, project));
}

static void land(struct place *place, enum scheme scheme, struct str destination)
{
    place->scheme = scheme;
    place->destination = destination;
    place->import_path = scheme == SCHEME_SITE ? destination : STR_NONE;
}

/* Below lib/. The standard library is lib/python3.N, or Lib on Windows; the rest lies inside. */
static void place_in_library(struct place *place, struct str path, bool is_windows_spelling)
{
    bool is_home = eat_folder(&path, "python"); /* of --target, and a user's on macOS */
    bool is_versioned = !is_home && eat_interpreter_folder(&path);
    if (eat_site_folder(&path) || is_home)
        land(place, SCHEME_SITE, path);
    /* A bare lib/ mostly holds C libraries, which nobody imports. */
    else if (eat_folder(&path, "lib-dynload") || is_versioned || is_windows_spelling ||
             place->language == LANGUAGE_PYTHON || place->language == LANGUAGE_BYTECODE)
        place->import_path = path;
}

/* On Windows the prefix itself is searched for modules, .pth and .start files. */
static bool is_loaded_from_prefix(const struct place *place)
{
    struct str rest = place->target, first = name_as_stored(path_take_name(&rest));
    return rest.len ? text_is_listed(first, "sitecustomize usercustomize")
                    : module_name_of(first).len || place->language == LANGUAGE_PTH ||
                          place->language == LANGUAGE_START;
}

/* Follows .data/data into the folders of the other schemes, in any layout that pip installs to. */
static void place_in_prefix(struct place *place, struct str project)
{
    struct str path = place->target;
    eat_folder(&path, "local"); /* Debian */
    bool is_windows_spelling = str_starts(path, STR("Lib"));
    if (eat_folder(&path, "lib") || eat_folder(&path, "lib64")) {
        place_in_library(place, path, is_windows_spelling);
        return;
    }
    eat_interpreter_folder(&path); /* a user's on Windows */
    if (eat_site_folder(&path))
        land(place, SCHEME_SITE, path);
    else if (eat_folder(&path, "bin") || eat_folder(&path, "Scripts"))
        land(place, SCHEME_SCRIPTS, path);
    else if (eat_folder(&path, "DLLs"))
        place->import_path = path;
    else if (eat_headers_folder(&path, project))
        land(place, SCHEME_HEADERS, path);
    else if (is_loaded_from_prefix(place))
        place->import_path = place->target;
}

static enum scheme scheme_named(struct str key)
{
    if (str_is(key, "purelib") || str_is(key, "platlib"))
        return SCHEME_SITE;
    if (str_is(key, "scripts"))
        return SCHEME_SCRIPTS;
    if (str_is(key, "headers"))
        return SCHEME_HEADERS;
    return str_is(key, "data") ? SCHEME_DATA : SCHEME_INVALID;
}

struct place place_of(struct str zip_name, struct str path, struct str project)
{
    struct place place = {.target = path, .area = area_of(path), .language = language_of(path)};
    enum scheme scheme = SCHEME_SITE;

    /* pip looks for ".data" in the name as it is, and for the scheme in the resolved one. */
    struct str top, key, rest;
    str_cut(zip_name, '/', &top, &rest);
    if (str_ends(top, STR(".data"))) {
        bool deep_enough = str_cut(path, '/', &top, &rest) && str_cut(rest, '/', &key, &rest);
        scheme = deep_enough ? scheme_named(key) : SCHEME_INVALID;
        place.target = scheme == SCHEME_INVALID ? path : rest;
    }
    land(&place, scheme, place.target);
    if (scheme == SCHEME_DATA)
        place_in_prefix(&place, project);
    return place;
}

/* `pip install --target` merges the prefix with site-packages, so the key is the path there. */
struct str place_key(const struct place *place, struct arena *arena)
{
    struct str path = place->destination, folder = STR_NONE;
    if (place->scheme == SCHEME_SCRIPTS)
        folder = STR("bin/");
    else if (place->scheme == SCHEME_HEADERS)
        folder = STR("include//"); /* the project's own, which no other path can spell */
    else if (place->scheme == SCHEME_DATA && eat_folder(&path, "lib64"))
        folder = STR("lib/"); /* a link in a virtual environment */
    /* lib/python/site-packages is site-packages in one layout, and a folder of it in another. */
    while (place->scheme == SCHEME_SITE && eat_site_folder(&path))
        continue;

    struct buf folded = {0};
    if (!bytes_are_ascii(path)) {
        utf8_add_normal(&folded, path, UTF8_FOLDED);
        path = buf_str(&folded);
    }
    char *key = arena_alloc(arena, folder.len + path.len), *end = key;
    for (size_t i = 0; i < folder.len; i++)
        *end++ = folder.ptr[i];
    for (size_t i = 0; i < path.len; i++) {
        /* Windows drops the dots and spaces at the end of each name. */
        if (is_separator(path.ptr[i]))
            end = key + name_as_stored((struct str){key, (size_t)(end - key)}).len;
        *end++ = path.ptr[i] == '\\' ? '/' : ascii_lower(path.ptr[i]);
    }
    buf_release(&folded);
    return name_as_stored((struct str){key, (size_t)(end - key)});
}

static bool is_vendor_folder(struct str name)
{
    if (str_is(name, "thirdparty"))
        return true;
    str_eat(&name, STR("_"));
    return str_is(name, "vendor") || str_is(name, "vendored") || str_is(name, "extern") ||
           str_is(name, "externals") || str_is(name, "third_party");
}

struct str area_vendored_part(struct str path)
{
    for (struct str folder; str_cut(path, '/', &folder, &path);)
        if (is_vendor_folder(folder))
            return path;
    return STR_NONE;
}

static enum area area_of_folder(struct str name)
{
    if (str_is(name, "LC_MESSAGES"))
        return AREA_TRANSLATIONS;
    /* Not "test" or "testing": django.test and numpy.testing are public API. */
    if (str_is(name, "tests") || str_is(name, "_tests"))
        return AREA_TESTS;
    return is_vendor_folder(name) ? AREA_VENDORED : AREA_OWN;
}

static enum area area_of_file(struct str name)
{
    if (language_of(name) == LANGUAGE_MESSAGES)
        return AREA_TRANSLATIONS;
    bool is_test = str_eat_end(&name, STR(".py")) &&
                   (str_is(name, "conftest") || str_is(name, "tests") ||
                    str_starts(name, STR("test_")) || str_ends(name, STR("_test")));
    return is_test ? AREA_TESTS : AREA_OWN;
}

/* The last in the reviewer's order that any of its names speaks for. */
enum area area_of(struct str path)
{
    enum area area = area_of_file(str_basename(path));
    for (struct str folder; str_cut(path, '/', &folder, &path);) {
        enum area other = area_of_folder(folder);
        area = other > area ? other : area;
    }
    return area;
}

struct str module_name_of(struct str file_name)
{
    enum language language = language_of(file_name);
    bool is_module = language == LANGUAGE_PYTHON || language == LANGUAGE_BYTECODE ||
                     language == LANGUAGE_EXTENSION;
    return is_module ? str_head(file_name, str_find_byte(file_name, '.')) : STR_NONE;
}

struct str top_level_name_of(struct str import_path)
{
    struct str rest = import_path, first = name_as_stored(path_take_name(&rest));
    if (!rest.len)
        return module_name_of(first);
    /* Python reads a module's bytecode from here, whichever project the module is of. */
    if (str_eq_nocase(first, STR("__pycache__")))
        return module_name_of(rest);
    bool is_package = str_find_byte(first, '.') == STR_NOT_FOUND;
    return is_package || is_info_folder(first) ? first : STR_NONE;
}

bool is_info_folder(struct str name)
{
    name = name_as_stored(name);
    return text_ends_nocase(name, ".dist-info") || text_ends_nocase(name, ".egg-info");
}
