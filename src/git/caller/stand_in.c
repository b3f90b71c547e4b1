#include "git/caller/stand_in.h"

#include "base/alloc.h"
#include "base/buf.h"

#define DIAGNOSIS "it is git-whl's text of a wheel, as git apply stores it; "

/* The hex digits that `text` starts with, if they are as many as a SHA-1 or a SHA-256 has. */
static struct str leading_digest(struct str text)
{
    size_t length = 0;
    while (length < min_size(text.len, 65) &&
           str_find_byte(STR("0123456789abcdef"), text.ptr[length]) != STR_NOT_FOUND)
        length++;
    return str_head(text, length == 40 || length == 64 ? length : 0);
}

/* The blob of a wheel that was never staged is not in git, and then the file must not be emptied.
 */
static struct str restore_from_blob(struct str id, struct str path, struct arena *arena)
{
    struct buf word = {0};
    buf_add_shell_word(&word, path);
    struct str problem = arena_printf(
        arena,
        DIAGNOSIS "git add the wheel again, or restore it from the top folder with: "
                  "git cat-file -e %.*s && git cat-file --filters --path=%.*s %.*s >%.*s",
        STR_ARG(id), STR_ARG(buf_str(&word)), STR_ARG(id), STR_ARG(buf_str(&word)));
    buf_release(&word);
    return problem;
}

struct str stand_in_problem(struct str bytes, struct str path, struct arena *arena)
{
    struct str rest = bytes;
    if (str_eat(&rest, STR(STAND_IN_OPENING)) && leading_digest(rest).len)
        return restore_from_blob(leading_digest(rest), path, arena);

    static const struct str dump_end = STR_INIT("\n=== (archive)\nsha256 ");
    rest = str_skip(bytes, bytes.len - min_size(bytes.len, dump_end.len + 64 + 1));
    if (str_starts(bytes, STR("PK")) || !str_eat(&rest, dump_end) || leading_digest(rest).len != 64)
        return STR_NONE;
    return arena_printf(arena, DIAGNOSIS "to restore it, git add the wheel whose SHA-256 is %.64s",
                        rest.ptr);
}

bool apply_alters_whitespace(const struct git_config *config)
{
    struct str action = str_from(git_config_string(config, "apply.whitespace"));
    return str_is(action, "fix") || str_is(action, "strip");
}
