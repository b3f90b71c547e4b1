/* Looking at sixteen bytes at once, with the compiler's vectors. */
#ifndef WHL_BASE_SCAN_H
#define WHL_BASE_SCAN_H

#include <stdint.h>
#include <string.h>

enum {
    SCAN_BYTES = 16
};

/* Comparing one with a byte gives another, with all bits set in each byte for which it holds. */
typedef int8_t scan_block __attribute__((vector_size(SCAN_BYTES)));

/* All sixteen must be there. */
static inline scan_block scan_at(const char *at)
{
    scan_block block;
    memcpy(&block, at, sizeof block);
    return block;
}

/* Zeros stand for those from `end` on. */
static inline scan_block scan_before(const char *at, const char *end)
{
    if (__builtin_expect(end - at >= SCAN_BYTES, 1))
        return scan_at(at);
    scan_block block = {0};
    memcpy(&block, at, (size_t)(end - at));
    return block;
}

/* Which of the bytes are `first` or one of the next, `count` in all. */
static inline scan_block scan_range(scan_block bytes, uint8_t first, uint8_t count)
{
    typedef uint8_t wrapping_block __attribute__((vector_size(SCAN_BYTES)));
    return (scan_block)((wrapping_block)bytes + (uint8_t)(128 - first)) < (int8_t)(count - 128);
}

/* The highest bit of each byte, and so a comparison as bits. The lowest is for the first byte. */
static inline uint32_t scan_bits(scan_block holds)
{
#ifdef __SSE2__
    typedef char plain_block __attribute__((vector_size(SCAN_BYTES)));
    return (uint32_t)__builtin_ia32_pmovmskb128((plain_block)holds);
#else
    const uint64_t sum_bytes = 0x0101010101010101;
    uint64_t halves[2];
    holds = (holds < 0) & (scan_block){1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
    memcpy(halves, &holds, sizeof halves);
    return (uint32_t)(halves[0] * sum_bytes >> 56 | halves[1] * sum_bytes >> 56 << 8);
#endif
}

/* The place of the first byte for which a comparison holds, or SCAN_BYTES. */
static inline size_t scan_first(scan_block holds)
{
    return (size_t)__builtin_ctz(scan_bits(holds) | 1U << SCAN_BYTES);
}

#endif
