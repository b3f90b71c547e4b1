#include "parse/wheel_name.h"

#include "base/alloc.h"
#include "parse/text.h"

/* A file name has at most 255 bytes, but a path in a git tree has no such bound. */
enum {
    LONGEST_NAME = 255
};

struct str wheel_file_name(struct str path)
{
    struct str name = str_basename(path);
    size_t colon = str_rfind_byte(name, ':');
    return colon == STR_NOT_FOUND ? name : str_skip(name, colon + 1);
}

/* Only after a Python tag with its number, so that a stray word does not shift the tags. */
static bool is_variant_label(struct str label, struct str python)
{
    for (size_t i = 0; i < label.len; i++) {
        char c = label.ptr[i];
        if (!(ascii_is_alnum(c) && c == ascii_lower(c)) && c != '_' && c != '.')
            return false;
    }
    return ascii_is_alpha(python.ptr[0]) && ascii_is_digit(python.ptr[python.len - 1]);
}

bool wheel_name_parse(struct str path, struct wheel_name *name)
{
    *name = (struct wheel_name){0};
    struct str stem = wheel_file_name(path), parts[7] = {0};
    if (stem.len > LONGEST_NAME || !str_eat_end(&stem, STR(".whl")) || str_ends(stem, STR("-")))
        return false;
    size_t count = 0;
    for (struct str rest = stem, part; str_next(&rest, '-', &part); parts[count++] = part)
        if (!part.len || count == COUNT_OF(parts))
            return false;
    bool has_build = count > 5 && ascii_is_digit(parts[2].ptr[0]);
    const struct str *tags = &parts[2 + has_build];
    size_t tag_count = count - 2 - has_build;
    if (tag_count != 3 && !(tag_count == 4 && is_variant_label(tags[3], tags[0])))
        return false;
    *name = (struct wheel_name){
        .project = parts[0],
        .version = parts[1],
        .build = has_build ? parts[2] : STR_NONE,
        .python = tags[0],
        .abi = tags[1],
        .platform = tags[2],
        .variant = tags[3],
        .tags = str_skip(stem, (size_t)(tags[0].ptr - stem.ptr)),
    };
    return true;
}

struct str wheel_path_project(struct str path)
{
    struct wheel_name name;
    if (!wheel_name_parse(path, &name)) {
        name.project = str_basename(path);
        str_eat_end(&name.project, STR(".whl"));
    }
    return name.project;
}

struct str *wheel_name_expand_tags(const struct wheel_name *name, struct arena *arena,
                                   size_t *count)
{
    VEC(struct str) tags = {0};
    for (struct str pythons = name->python, python; str_next(&pythons, '.', &python);)
        for (struct str abis = name->abi, abi; str_next(&abis, '.', &abi);)
            for (struct str rest = name->platform, platform; str_next(&rest, '.', &platform);)
                VEC_PUSH(&tags, arena_printf(arena, "%.*s-%.*s-%.*s", STR_ARG(python), STR_ARG(abi),
                                             STR_ARG(platform)));
    struct str *result = arena_copy_array(arena, tags.items, tags.len, sizeof *result);
    *count = tags.len;
    VEC_RELEASE(&tags);
    return result;
}

void platform_split(struct str tag, struct str *system, struct str *machine)
{
    *machine = tag;
    *system = text_take_while(machine, ascii_is_alpha);
    do
        text_take_while(machine, ascii_is_digit);
    while (str_eat(machine, STR("_")));
    /* Pyodide's tag was emscripten_*, then pyodide_*, and is now pyemscripten_*. */
    if (str_is(*system, "pyodide") || str_is(*system, "pyemscripten"))
        *system = STR("emscripten");
    /* As in freebsd_14_1_release_p5_amd64. */
    if (str_ends(*system, STR("bsd")))
        *machine = str_skip(tag, str_rfind_byte(tag, '_') + 1);
}

static bool is_separator(char c)
{
    return c == '-' || c == '_' || c == '.';
}

/* Takes the next byte of the normalised name; -1 at the end. */
static int next_normalised(struct str *rest)
{
    if (!rest->len)
        return -1;
    char first = rest->ptr[0];
    do
        *rest = str_skip(*rest, 1);
    while (is_separator(first) && rest->len && is_separator(rest->ptr[0]));
    return is_separator(first) ? '-' : (uint8_t)ascii_lower(first);
}

struct str project_normalise(struct str project, struct arena *arena)
{
    char *result = arena_alloc(arena, project.len + 1);
    size_t length = 0;
    for (int c; (c = next_normalised(&project)) >= 0;)
        result[length++] = (char)c;
    result[length] = '\0';
    return (struct str){result, length};
}

int project_compare(struct str a, struct str b)
{
    for (;;) {
        int from_a = next_normalised(&a), from_b = next_normalised(&b);
        if (from_a != from_b || from_a < 0)
            return COMPARE(from_a, from_b);
    }
}
