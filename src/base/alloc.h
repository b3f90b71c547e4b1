/*
 * Allocation. The x functions never return NULL: when memory runs out they call the fatal handler
 * (see base/error.h). Use plain malloc for a block whose size a wheel dictates, and carry on
 * without it.
 */
#ifndef WHL_BASE_ALLOC_H
#define WHL_BASE_ALLOC_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Released with free(). A size of zero is fine. */
void *xmalloc(size_t size) __attribute__((malloc, returns_nonnull));
void *xcalloc(size_t count, size_t size) __attribute__((malloc, returns_nonnull));
void *xreallocarray(void *block, size_t count, size_t size) __attribute__((returns_nonnull));

static inline size_t min_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* -1, 0 or 1, for comparison functions. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* qsort that accepts an empty, NULL array. It is not stable: make `compare` a total order. */
void sort_array(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));

/* A growing array on the heap. Zeroed, it is empty. A push invalidates pointers into it. */
#define VEC(type)    \
    struct {         \
        type *items; \
        size_t len;  \
        size_t cap;  \
    }

/* Appends a value: VEC_PUSH(&numbers, 3), or VEC_PUSH(&points, (struct point){1, 2}). */
#define VEC_PUSH(vec, ...)                                                                \
    do {                                                                                  \
        if ((vec)->len == (vec)->cap) {                                                   \
            (vec)->cap = (vec)->cap ? 2 * (vec)->cap : 16;                                \
            (vec)->items = xreallocarray((vec)->items, (vec)->cap, sizeof *(vec)->items); \
        }                                                                                 \
        (vec)->items[(vec)->len] = (__VA_ARGS__);                                         \
        (vec)->len++;                                                                     \
    } while (0)

#define VEC_SORT(vec, compare) sort_array((vec)->items, (vec)->len, sizeof *(vec)->items, compare)

#define VEC_RELEASE(vec)             \
    do {                             \
        free((vec)->items);          \
        (vec)->items = NULL;         \
        (vec)->len = (vec)->cap = 0; \
    } while (0)

#endif
