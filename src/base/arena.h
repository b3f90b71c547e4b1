/* Memory that is freed all at once. Zeroed, an arena is empty. One thread uses it at a time. */
#ifndef WHL_BASE_ARENA_H
#define WHL_BASE_ARENA_H

#include "base/error.h"
#include "base/str.h"

struct arena {
    struct arena_block *blocks;
    char *next;
    size_t left;
    size_t block_size;
};

enum {
    ARENA_ALIGNMENT = 8
};

/* For arena_alloc, when the block at hand is full. */
void *arena_alloc_anew(struct arena *arena, size_t size) __attribute__((returns_nonnull));

/* Uninitialised, and aligned for any type of ours. */
static inline __attribute__((returns_nonnull)) void *arena_alloc(struct arena *arena, size_t size)
{
    if (size >= arena->left)
        return arena_alloc_anew(arena, size);
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    arena->next += size;
    arena->left -= size;
    return arena->next - size;
}

/* Zeroed. */
void *arena_array(struct arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));

/* A copy of an array; `items` may be NULL when `count` is zero. */
void *arena_copy_array(struct arena *arena, const void *items, size_t count, size_t size)
    __attribute__((returns_nonnull));

/* Both results are followed by a NUL, so their `ptr` is also a C string. */
struct str arena_str(struct arena *arena, struct str s);
struct str arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* Hands all of `from` to `into` and leaves `from` empty. Pointers stay valid. */
void arena_absorb(struct arena *into, struct arena *from);

/* Frees all that came after `mark`, which is an earlier copy of the struct. */
void arena_rewind(struct arena *arena, struct arena mark);

/* Frees everything and leaves an empty arena. */
void arena_release(struct arena *arena);

#endif
