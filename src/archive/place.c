#include "archive/place.h"

#include "parse/text.h"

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

struct str name_as_stored(struct str name)
{
    while (str_eat_end(&name, STR(".")) || str_eat_end(&name, STR(" ")))
        continue;
    return name;
}

/* Takes the first folder of `*path` if it is called `name`. */
static bool eat_folder(struct str *path, const char *name)
{
    struct str rest = *path;
    if (!str_eq_nocase(name_as_stored(path_take_name(&rest)), str_from(name)) || !rest.len)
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

/* The standard library is lib/python3.N, or Lib on Windows; the other folders lie inside it. */
static struct str below_library(struct str path)
{
    static const char *const folders[] = {"site-packages", "dist-packages", "lib-dynload"};
    eat_folder(&path, "local");
    if (eat_folder(&path, "DLLs"))
        return path;
    bool is_windows_spelling = str_starts(path, STR("Lib"));
    if (!eat_folder(&path, "lib") && !eat_folder(&path, "lib64"))
        return STR_NONE;
    bool is_versioned = eat_interpreter_folder(&path);
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (eat_folder(&path, folders[i]))
            return path;
    /* A bare lib/ mostly holds C libraries, which nobody imports. */
    bool is_python = text_ends_nocase(path, ".py") || text_ends_nocase(path, ".pyc");
    return is_versioned || is_windows_spelling || is_python ? path : STR_NONE;
}

struct str member_import_path(const struct member *member)
{
    if (member->scheme == SCHEME_SITE)
        return member->target;
    if (member->scheme != SCHEME_DATA)
        return STR_NONE;
    /* On Windows the prefix itself is searched for modules and .pth files. */
    struct str rest = member->target, first = name_as_stored(path_take_name(&rest));
    bool is_loaded = rest.len ? str_eq_nocase(first, STR("sitecustomize")) ||
                                    str_eq_nocase(first, STR("usercustomize"))
                              : module_name_of(first).len || text_ends_nocase(first, ".pth");
    return is_loaded ? member->target : below_library(member->target);
}

struct str member_script_name(const struct member *member)
{
    struct str path = member->target;
    if (member->scheme == SCHEME_SCRIPTS)
        return path;
    bool is_command =
        member->scheme == SCHEME_DATA && (eat_folder(&path, "bin") || eat_folder(&path, "Scripts"));
    return is_command ? path : STR_NONE;
}

struct str module_name_of(struct str file_name)
{
    static const char *const suffixes[] = {".py", ".pyw", ".pyc", ".so", ".pyd"};
    file_name = name_as_stored(file_name);
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (text_ends_nocase(file_name, suffixes[i]))
            return str_head(file_name, str_find_byte(file_name, '.'));
    return STR_NONE;
}

bool is_info_folder(struct str name)
{
    name = name_as_stored(name);
    return text_ends_nocase(name, ".dist-info") || text_ends_nocase(name, ".egg-info");
}
