/*
 * Bounds-checked reading of binary data. A read past the end gives zero or nothing and sets
 * `failed`, which stays set; so a parser reads a whole record and checks once.
 */
#ifndef WHL_BASE_CURSOR_H
#define WHL_BASE_CURSOR_H

#include "base/str.h"

struct cursor {
    struct str data;
    size_t at;
    bool big_endian;
    bool failed;
};

static inline void cursor_seek(struct cursor *cursor, uint64_t offset)
{
    if (offset > cursor->data.len)
        cursor->failed = true;
    else
        cursor->at = (size_t)offset;
}

/* A little-endian cursor at `offset` in `data`. */
static inline struct cursor cursor_at(struct str data, uint64_t offset)
{
    struct cursor cursor = {.data = data};
    cursor_seek(&cursor, offset);
    return cursor;
}

static inline size_t cursor_left(const struct cursor *cursor)
{
    return cursor->failed ? 0 : cursor->data.len - cursor->at;
}

static inline struct str cursor_bytes(struct cursor *cursor, uint64_t count)
{
    if (cursor->failed || count > cursor_left(cursor)) {
        cursor->failed = true;
        return STR_NONE;
    }
    struct str bytes = str_head(str_skip(cursor->data, cursor->at), (size_t)count);
    cursor->at += bytes.len;
    return bytes;
}

static inline void cursor_skip(struct cursor *cursor, uint64_t count)
{
    cursor_bytes(cursor, count);
}

/* An unsigned integer of 1 to 8 bytes. */
static inline uint64_t cursor_uint(struct cursor *cursor, size_t width)
{
    struct str bytes = cursor_bytes(cursor, width);
    uint64_t value = 0;
    for (size_t i = 0; i < bytes.len; i++)
        value = value << 8 | (uint8_t)bytes.ptr[cursor->big_endian ? i : bytes.len - 1 - i];
    return value;
}

static inline uint8_t cursor_u8(struct cursor *cursor)
{
    return (uint8_t)cursor_uint(cursor, 1);
}

static inline uint16_t cursor_u16(struct cursor *cursor)
{
    return (uint16_t)cursor_uint(cursor, 2);
}

static inline uint32_t cursor_u32(struct cursor *cursor)
{
    return (uint32_t)cursor_uint(cursor, 4);
}

static inline uint64_t cursor_u64(struct cursor *cursor)
{
    return cursor_uint(cursor, 8);
}

#endif
