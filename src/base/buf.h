/* A growing run of bytes that owns its memory. Zeroed, it is empty. Set `len` lower to cut it. */
#ifndef WHL_BASE_BUF_H
#define WHL_BASE_BUF_H

#include <stdarg.h>

#include "base/error.h"
#include "base/str.h"

struct buf {
    char *ptr;
    size_t len;
    size_t cap;
};

void buf_grow(struct buf *buf, size_t extra);

/* Makes room for `extra` more bytes and returns where they go. The caller then raises `len`. */
static inline char *buf_reserve(struct buf *buf, size_t extra)
{
    if (!buf->ptr || buf->cap - buf->len < extra)
        buf_grow(buf, extra);
    return buf->ptr + buf->len;
}

/* `s` must not point into `buf`. */
static inline void buf_add(struct buf *buf, struct str s)
{
    if (s.len) {
        memcpy(buf_reserve(buf, s.len), s.ptr, s.len);
        buf->len += s.len;
    }
}

static inline void buf_puts(struct buf *buf, const char *text)
{
    buf_add(buf, str_from(text));
}

static inline void buf_putc(struct buf *buf, char byte)
{
    *buf_reserve(buf, 1) = byte;
    buf->len++;
}

/* The contents, valid until the next change. */
static inline struct str buf_str(const struct buf *buf)
{
    return (struct str){buf->ptr ? buf->ptr : "", buf->len};
}

/* The same, NUL-terminated. */
const char *buf_cstr(struct buf *buf);

void buf_fill(struct buf *buf, char byte, size_t count);
void buf_add_u64(struct buf *buf, uint64_t value);
void buf_add_grouped(struct buf *buf, uint64_t value); /* "4,012" */
void buf_add_hex(struct buf *buf, const uint8_t *bytes, size_t count);
void buf_printf(struct buf *buf, const char *format, ...) PRINTF_LIKE(2, 3);
void buf_vprintf(struct buf *buf, const char *format, va_list args) PRINTF_LIKE(2, 0);

/* `word` as one word of a POSIX shell command, quoted only if it needs to be. */
void buf_add_shell_word(struct buf *buf, struct str word);

/* Frees the memory and leaves an empty buffer. */
void buf_release(struct buf *buf);

/* The ending of a regular English plural. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
