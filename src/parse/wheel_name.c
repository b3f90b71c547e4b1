#include "parse/wheel_name.h"

#include "base/alloc.h"

/* A file name has at most 255 bytes, but a path in a git tree has no such bound. */
enum {
    LONGEST_NAME = 255
};

bool wheel_name_parse(struct str path, struct wheel_name *name)
{
    *name = (struct wheel_name){0};
    struct str stem = str_basename(path), parts[6];
    size_t colon = str_rfind_byte(stem, ':');
    if (colon != STR_NOT_FOUND)
        stem = str_skip(stem, colon + 1);
    if (stem.len > LONGEST_NAME || !str_eat_end(&stem, STR(".whl")) || str_ends(stem, STR("-")))
        return false;
    size_t count = 0;
    for (struct str rest = stem, part; str_next(&rest, '-', &part); parts[count++] = part)
        if (!part.len || count == COUNT_OF(parts))
            return false;
    if (count < 5 || (count == 6 && !ascii_is_digit(parts[2].ptr[0])))
        return false;
    *name = (struct wheel_name){
        .project = parts[0],
        .version = parts[1],
        .build = count == 6 ? parts[2] : STR_NONE,
        .python = parts[count - 3],
        .abi = parts[count - 2],
        .platform = parts[count - 1],
        .tags = str_skip(stem, (size_t)(parts[count - 3].ptr - stem.ptr)),
    };
    return true;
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
