/*
 * A borrowed run of bytes: any bytes, NUL included, and not NUL-terminated. The zeroed value is
 * empty; where a field may be absent, a NULL `ptr` says so. Case rules are ASCII's, in any locale.
 */
#ifndef WHL_BASE_STR_H
#define WHL_BASE_STR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct str {
    const char *ptr;
    size_t len;
};

/* STR for a literal in an expression, STR_INIT for one in a static initialiser. */
#define STR_INIT(literal)               \
    {                                   \
        "" literal, sizeof(literal) - 1 \
    }
#define STR(literal) ((struct str)STR_INIT(literal))
#define STR_NONE ((struct str){NULL, 0})

/* The two arguments of "%.*s". printf stops at a NUL, so this is for messages, not for content. */
#define STR_ARG(s) (int)(s).len, (s).ptr ? (s).ptr : ""

#define STR_NOT_FOUND SIZE_MAX

static inline struct str str_from(const char *text)
{
    return (struct str){text, text ? strlen(text) : 0};
}

static inline bool str_eq(struct str a, struct str b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool str_is(struct str s, const char *text)
{
    return str_eq(s, str_from(text));
}

/* The first `count` bytes, and what follows them. Both stop at the end. */
static inline struct str str_head(struct str s, size_t count)
{
    return (struct str){s.ptr, count < s.len ? count : s.len};
}

static inline struct str str_skip(struct str s, size_t count)
{
    if (count > s.len)
        count = s.len;
    return count ? (struct str){s.ptr + count, s.len - count} : s;
}

static inline bool str_starts(struct str s, struct str prefix)
{
    return str_eq(str_head(s, prefix.len), prefix);
}

static inline bool str_ends(struct str s, struct str suffix)
{
    return s.len >= suffix.len && str_eq(str_skip(s, s.len - suffix.len), suffix);
}

static inline bool ascii_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_alpha(int c)
{
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool ascii_is_alnum(int c)
{
    return ascii_is_digit(c) || ascii_is_alpha(c);
}

static inline bool ascii_is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline char ascii_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c | 0x20) : c;
}

/* Byte order, a prefix first. The second form suits sort_array and bsearch over `struct str`. */
int str_cmp(struct str a, struct str b);
int str_cmp_indirect(const void *a, const void *b);
bool str_eq_nocase(struct str a, struct str b);

/* An offset, or STR_NOT_FOUND. */
size_t str_find_byte(struct str s, char byte);
size_t str_rfind_byte(struct str s, char byte);
size_t str_find(struct str s, struct str needle);

/* How often `byte`, which is not NUL, occurs. */
size_t str_count(struct str s, char byte);

/* Remove the prefix or suffix from `*s` if it is there, and say whether it was. */
bool str_eat(struct str *s, struct str prefix);
bool str_eat_end(struct str *s, struct str suffix);

/* Without ASCII white space at either end. */
struct str str_trim(struct str s);

/* Splits at the first `separator`. With none: false, `*before` is all and `*after` is empty. */
bool str_cut(struct str s, char separator, struct str *before, struct str *after);

/*
 * Moves the next field, without its separator, from `*rest` to `*field`; false when `*rest` is
 * empty. So a final separator makes no empty field: with '\n' this reads lines.
 */
bool str_next(struct str *rest, char separator, struct str *field);

/* Decimal digits and nothing else, without overflow. */
bool str_to_u64(struct str s, uint64_t *value);

/* After and before the last '/'. With none, the base name is all and the folder is empty. */
struct str str_basename(struct str path);
struct str str_dirname(struct str path);

/* A NUL-terminated copy that the caller frees. */
char *str_dup(struct str s) __attribute__((returns_nonnull));

#endif
