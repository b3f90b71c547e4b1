#include "base/str.h"

#include "base/alloc.h"

int str_cmp(struct str a, struct str b)
{
    size_t shared = min_size(a.len, b.len);
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;
    return order ? order : COMPARE(a.len, b.len);
}

int str_cmp_indirect(const void *a, const void *b)
{
    return str_cmp(*(const struct str *)a, *(const struct str *)b);
}

bool str_eq_nocase(struct str a, struct str b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (ascii_lower(a.ptr[i]) != ascii_lower(b.ptr[i]))
            return false;
    return true;
}

static size_t offset_of(struct str s, const char *found)
{
    return found ? (size_t)(found - s.ptr) : STR_NOT_FOUND;
}

size_t str_find_byte(struct str s, char byte)
{
    return offset_of(s, s.len ? memchr(s.ptr, byte, s.len) : NULL);
}

size_t str_rfind_byte(struct str s, char byte)
{
    for (size_t i = s.len; i > 0; i--)
        if (s.ptr[i - 1] == byte)
            return i - 1;
    return STR_NOT_FOUND;
}

size_t str_find(struct str s, struct str needle)
{
    if (!needle.len)
        return 0;
    return offset_of(s, s.len ? memmem(s.ptr, s.len, needle.ptr, needle.len) : NULL);
}

bool str_eat(struct str *s, struct str prefix)
{
    if (!str_starts(*s, prefix))
        return false;
    *s = str_skip(*s, prefix.len);
    return true;
}

bool str_eat_end(struct str *s, struct str suffix)
{
    if (!str_ends(*s, suffix))
        return false;
    s->len -= suffix.len;
    return true;
}

struct str str_trim(struct str s)
{
    while (s.len && ascii_is_space(s.ptr[0]))
        s = str_skip(s, 1);
    while (s.len && ascii_is_space(s.ptr[s.len - 1]))
        s.len--;
    return s;
}

bool str_cut(struct str s, char separator, struct str *before, struct str *after)
{
    size_t at = str_find_byte(s, separator);
    *before = str_head(s, at);
    *after = str_skip(s, at == STR_NOT_FOUND ? s.len : at + 1);
    return at != STR_NOT_FOUND;
}

bool str_next(struct str *rest, char separator, struct str *field)
{
    if (!rest->len)
        return false;
    str_cut(*rest, separator, field, rest);
    return true;
}

bool str_to_u64(struct str s, uint64_t *value)
{
    uint64_t result = 0;
    for (size_t i = 0; i < s.len; i++)
        if (!ascii_is_digit(s.ptr[i]) || __builtin_mul_overflow(result, 10, &result) ||
            __builtin_add_overflow(result, s.ptr[i] - '0', &result))
            return false;
    *value = result;
    return s.len > 0;
}

struct str str_basename(struct str path)
{
    size_t slash = str_rfind_byte(path, '/');
    return slash == STR_NOT_FOUND ? path : str_skip(path, slash + 1);
}

struct str str_dirname(struct str path)
{
    size_t slash = str_rfind_byte(path, '/');
    return str_head(path, slash == STR_NOT_FOUND ? 0 : slash);
}

char *str_dup(struct str s)
{
    char *copy = xmalloc(s.len + 1);
    if (s.len)
        memcpy(copy, s.ptr, s.len);
    copy[s.len] = '\0';
    return copy;
}
