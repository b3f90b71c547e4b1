#include "base/buf.h"

#include <nettle/base16.h>
#include <stdio.h>

#include "base/alloc.h"

void buf_grow(struct buf *buf, size_t extra)
{
    if (extra > SIZE_MAX / 2 - buf->len)
        fatal("out of memory");
    buf->cap = max_size(max_size(buf->len + extra, buf->cap + buf->cap / 2), 64);
    buf->ptr = xreallocarray(buf->ptr, buf->cap, 1);
}

const char *buf_cstr(struct buf *buf)
{
    *buf_reserve(buf, 1) = '\0';
    return buf->ptr;
}

void buf_fill(struct buf *buf, char byte, size_t count)
{
    memset(buf_reserve(buf, count), byte, count);
    buf->len += count;
}

void buf_add_u64(struct buf *buf, uint64_t value)
{
    char digits[20];
    size_t at = sizeof digits;
    do {
        digits[--at] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    buf_add(buf, (struct str){digits + at, sizeof digits - at});
}

void buf_add_grouped(struct buf *buf, uint64_t value)
{
    uint64_t unit = 1;
    while (value / unit >= 1000)
        unit *= 1000;
    buf_add_u64(buf, value / unit);
    while ((unit /= 1000))
        buf_printf(buf, ",%03u", (unsigned)(value / unit % 1000));
}

void buf_add_hex(struct buf *buf, const uint8_t *bytes, size_t count)
{
    base16_encode_update(buf_reserve(buf, BASE16_ENCODE_LENGTH(count)), count, bytes);
    buf->len += BASE16_ENCODE_LENGTH(count);
}

void buf_vprintf(struct buf *buf, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    char *room = buf_reserve(buf, 64);
    int needed = vsnprintf(room, buf->cap - buf->len, format, args);
    if (needed < 0)
        fatal("out of memory");
    if ((size_t)needed >= buf->cap - buf->len)
        vsnprintf(buf_reserve(buf, (size_t)needed + 1), (size_t)needed + 1, format, again);
    va_end(again);
    buf->len += (size_t)needed;
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vprintf(buf, format, args);
    va_end(args);
}

void buf_add_shell_word(struct buf *buf, struct str word)
{
    bool plain = word.len > 0;
    for (size_t i = 0; i < word.len && plain; i++)
        plain = ascii_is_alnum(word.ptr[i]) ||
                str_find_byte(STR("%+,-./:=@_"), word.ptr[i]) != STR_NOT_FOUND;
    if (plain) {
        buf_add(buf, word);
        return;
    }
    buf_putc(buf, '\'');
    for (size_t i = 0; i < word.len; i++) {
        if (word.ptr[i] == '\'')
            buf_puts(buf, "'\\''");
        else
            buf_putc(buf, word.ptr[i]);
    }
    buf_putc(buf, '\'');
}

void buf_release(struct buf *buf)
{
    free(buf->ptr);
    *buf = (struct buf){0};
}
