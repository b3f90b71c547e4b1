#include "base/arena.h"

#include "base/alloc.h"
#include "base/buf.h"

enum {
    FIRST_BLOCK = 4 << 10,
    LARGEST_BLOCK = 256 << 10,
};

/* Under AddressSanitizer each allocation is a block of its own, so that an overrun is seen. */
#if defined(__SANITIZE_ADDRESS__)
#define SHARE_BLOCKS false
#elif defined(__has_feature)
#define SHARE_BLOCKS (!__has_feature(address_sanitizer))
#else
#define SHARE_BLOCKS true
#endif

struct arena_block {
    struct arena_block *next;
    _Alignas(ARENA_ALIGNMENT) char bytes[];
};

static char *add_block(struct arena *arena, size_t size)
{
    if (size > SIZE_MAX / 2)
        fatal("out of memory");
    struct arena_block *block = xmalloc(sizeof *block + size);
    block->next = arena->blocks;
    arena->blocks = block;
    return block->bytes;
}

void *arena_alloc_anew(struct arena *arena, size_t size)
{
    if (!SHARE_BLOCKS || size > LARGEST_BLOCK / 8)
        return add_block(arena, size);
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    arena->block_size = min_size(max_size(2 * arena->block_size, FIRST_BLOCK), LARGEST_BLOCK);
    arena->left = max_size(arena->block_size, size) - size;
    arena->next = add_block(arena, size + arena->left) + size;
    return arena->next - size;
}

static size_t array_bytes(size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        fatal("out of memory");
    return total;
}

void *arena_array(struct arena *arena, size_t count, size_t size)
{
    size_t total = array_bytes(count, size);
    return memset(arena_alloc(arena, total), 0, total);
}

void *arena_copy_array(struct arena *arena, const void *items, size_t count, size_t size)
{
    size_t total = array_bytes(count, size);
    void *copy = arena_alloc(arena, total);
    return total ? memcpy(copy, items, total) : copy;
}

struct str arena_str(struct arena *arena, struct str s)
{
    char *copy = arena_alloc(arena, s.len + 1);
    if (s.len)
        memcpy(copy, s.ptr, s.len);
    copy[s.len] = '\0';
    return (struct str){copy, s.len};
}

struct str arena_printf(struct arena *arena, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    struct str result = arena_str(arena, buf_str(&text));
    buf_release(&text);
    return result;
}

void arena_absorb(struct arena *into, struct arena *from)
{
    struct arena_block **end = &from->blocks;
    while (*end)
        end = &(*end)->next;
    *end = into->blocks;
    into->blocks = from->blocks;
    *from = (struct arena){0};
}

void arena_rewind(struct arena *arena, struct arena mark)
{
    while (arena->blocks != mark.blocks) {
        struct arena_block *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    *arena = mark;
}

void arena_release(struct arena *arena)
{
    arena_rewind(arena, (struct arena){0});
}
