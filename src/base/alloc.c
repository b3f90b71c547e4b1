#include "base/alloc.h"

#include "base/error.h"
#include "os/os.h"

static void *checked(void *block, size_t size)
{
    if (!block)
        fatal("out of memory");
    os_prefer_large_pages(block, size);
    return block;
}

void *xmalloc(size_t size)
{
    return checked(malloc(size ? size : 1), size);
}

void *xcalloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1), count * size);
}

void *xreallocarray(void *block, size_t count, size_t size)
{
    size_t total;
    if (__builtin_mul_overflow(count, size, &total))
        fatal("out of memory");
    return checked(realloc(block, total ? total : 1), total);
}

void sort_array(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}
