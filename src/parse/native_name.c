/* The names of bundled libraries and extension modules, which change from build to build. */
#include "parse/native.h"

/* auditwheel appends 8 hex digits to a name, and delvewheel 32. */
enum {
    SHORTEST_HASH = 8
};

static bool is_hash(struct str word)
{
    for (size_t i = 0; i < word.len; i++)
        if (!ascii_is_digit(word.ptr[i]) && (word.ptr[i] < 'a' || word.ptr[i] > 'f'))
            return false;
    return word.len >= SHORTEST_HASH;
}

/* A library that was repaired twice has two hashes. */
static struct str without_hashes(struct str part)
{
    for (;;) {
        size_t dash = str_rfind_byte(part, '-');
        if (dash == STR_NOT_FOUND || dash == 0 || !is_hash(str_skip(part, dash + 1)))
            return part;
        part.len = dash;
    }
}

static bool is_version(struct str part)
{
    return part.len && ascii_is_digit(part.ptr[0]);
}

static bool is_abi_tag(struct str part)
{
    static const char *const interpreters[] = {"cpython-", "cp", "abi", "pypy", "graalpy", "hpy"};
    for (size_t i = 0; i < COUNT_OF(interpreters); i++) {
        struct str rest = part;
        if (str_eat(&rest, str_from(interpreters[i])) && is_version(rest))
            return true;
    }
    return false;
}

/* Cuts the library suffix, and the numbers that may follow ".so", off `*name`. NULL if none. */
static const char *cut_suffix(struct str *name)
{
    static const char *const suffixes[] = {".so", ".dylib", ".dll", ".pyd", ".a", ".lib", ".exe"};
    size_t allowed = COUNT_OF(suffixes);
    for (size_t dot; (dot = str_rfind_byte(*name, '.')) != STR_NOT_FOUND && dot > 0;) {
        struct str last = str_skip(*name, dot);
        name->len = dot;
        for (size_t i = 0; i < allowed; i++)
            if (str_eq_nocase(last, str_from(suffixes[i])))
                return suffixes[i];
        if (!is_version(str_skip(last, 1)))
            break;
        allowed = 1;
    }
    return NULL;
}

bool native_stable_name(struct str path, struct buf *out)
{
    struct str name = str_basename(path);
    struct str folder = str_head(path, path.len - name.len);
    const char *suffix = cut_suffix(&name);
    if (!suffix)
        return false;

    struct str part;
    str_next(&name, '.', &part);
    buf_add(out, folder);
    buf_add(out, without_hashes(part));
    while (str_next(&name, '.', &part)) {
        if (!is_version(part) && !is_abi_tag(part)) {
            buf_putc(out, '.');
            buf_add(out, without_hashes(part));
        }
    }
    buf_puts(out, suffix);
    return true;
}
