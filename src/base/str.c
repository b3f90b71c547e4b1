#include "base/str.h"

#include "base/alloc.h"
#include "base/scan.h"

int str_cmp(struct str a, struct str b)
{
    size_t shared = min_size(a.len, b.len);
    if (shared && a.ptr[0] != b.ptr[0])
        return (uint8_t)a.ptr[0] - (uint8_t)b.ptr[0];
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

/* For a short needle memmem is several times slower than a look at its two ends. */
size_t str_find(struct str s, struct str needle)
{
    if (!needle.len)
        return 0;
    size_t at = 0, last = needle.len - 1;
    for (; last < 2 * SCAN_BYTES && at + last + SCAN_BYTES <= s.len; at += SCAN_BYTES) {
        uint32_t bits = scan_bits((scan_at(s.ptr + at) == (int8_t)needle.ptr[0]) &
                                  (scan_at(s.ptr + at + last) == (int8_t)needle.ptr[last]));
        for (; bits; bits &= bits - 1)
            if (memcmp(s.ptr + at + __builtin_ctz(bits), needle.ptr, last) == 0)
                return at + (size_t)__builtin_ctz(bits);
    }
    return offset_of(s, s.len ? memmem(s.ptr + at, s.len - at, needle.ptr, needle.len) : NULL);
}

size_t str_count(struct str s, char byte)
{
    size_t count = 0;
    for (; s.len; s = str_skip(s, 15 * SCAN_BYTES)) {
        /* So few that the sum of all sixteen counts fits in a byte. */
        scan_block counts = {0};
        for (size_t at = 0; at < min_size(s.len, 15 * SCAN_BYTES); at += SCAN_BYTES)
            counts -= scan_before(s.ptr + at, s.ptr + s.len) == (int8_t)byte;
        uint64_t halves[2];
        memcpy(halves, &counts, sizeof halves);
        count += (halves[0] + halves[1]) * 0x0101010101010101 >> 56;
    }
    return count;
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
