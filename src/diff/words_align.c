/* The half of words.h that pairs lines. */
#include "diff/words.h"

enum {
    WINDOW = 48 /* the lines of each side that are aligned at a time */
};

/* A set of a line's byte pairs, small enough to compare each line with many. */
struct sketch {
    uint64_t bits[4];
    unsigned count;
};

/* The builtin is a library call unless the build targets a recent processor. */
static unsigned count_bits(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (unsigned)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

static struct sketch sketch_of(struct str line)
{
    /* More text would set every bit. */
    struct str text = str_head(str_trim(line), 160);
    struct sketch sketch = {.bits = {text.len == 0}};
    for (uint32_t i = 0, pair = 0; i < text.len; i++) {
        pair = (pair << 8 | (uint8_t)text.ptr[i]) & 0xffff;
        uint32_t bit = pair * 2654435761U >> 24;
        sketch.bits[bit / 64] |= 1ULL << bit % 64;
    }
    for (size_t i = 0; i < COUNT_OF(sketch.bits); i++)
        sketch.count += count_bits(sketch.bits[i]);
    return sketch;
}

/* How far the share of common pairs is above one half, in per cent; else zero. */
static unsigned likeness(const struct sketch *a, const struct sketch *b)
{
    unsigned common = 0, total = a->count + b->count;
    for (size_t i = 0; i < COUNT_OF(a->bits); i++)
        common += count_bits(a->bits[i] & b->bits[i]);
    return 4 * common > total ? 200 * common / total - 49 : 0;
}

/* Sets the partners with the highest sum of likeness, for at most WINDOW lines a side. */
static void align_window(const struct str *old, size_t old_count, const struct str *new,
                         size_t new_count, uint32_t *partners)
{
    struct sketch sketches[WINDOW];
    uint16_t best[WINDOW + 1][WINDOW + 1]; /* for the lines from these two on */
    for (size_t j = 0; j < new_count; j++)
        sketches[j] = sketch_of(new[j]);
    memset(best[old_count], 0, sizeof best[0]);
    for (size_t i = old_count; i-- > 0;) {
        struct sketch sketch = sketch_of(old[i]);
        best[i][new_count] = 0;
        for (size_t j = new_count; j-- > 0;)
            best[i][j] = (uint16_t)max_size(best[i + 1][j + 1] + likeness(&sketch, &sketches[j]),
                                            max_size(best[i + 1][j], best[i][j + 1]));
    }
    for (size_t i = 0, j = 0; i < old_count; i++) {
        struct sketch sketch = sketch_of(old[i]);
        partners[i] = WORDS_NO_PARTNER;
        for (; j < new_count && partners[i] == WORDS_NO_PARTNER; j++) {
            unsigned gain = likeness(&sketch, &sketches[j]);
            if (gain && best[i][j] == best[i + 1][j + 1] + gain)
                partners[i] = (uint32_t)j;
            else if (best[i][j] == best[i + 1][j])
                break;
        }
    }
}

void words_align(const struct str *old, size_t old_count, const struct str *new, size_t new_count,
                 uint32_t *partners)
{
    if (old_count == 1 && new_count == 1) {
        partners[0] = 0;
        return;
    }
    size_t i = 0, j = 0;
    while (i < old_count && j < new_count) {
        size_t old_size = min_size(old_count - i, WINDOW),
               new_size = min_size(new_count - j, WINDOW);
        align_window(old + i, old_size, new + j, new_size, partners + i);
        size_t old_used = 0, new_used = 0;
        for (size_t k = 0; k < old_size; k++) {
            if (partners[i + k] != WORDS_NO_PARTNER) {
                old_used = k + 1;
                new_used = partners[i + k] + 1;
                partners[i + k] += (uint32_t)j;
            }
        }
        /* Lines after the last pair get another chance, but the longer side always moves on. */
        if (old_count - i >= new_count - j)
            old_used = max_size(old_used, old_size < WINDOW ? old_size : WINDOW / 2);
        else
            new_used = max_size(new_used, new_size < WINDOW ? new_size : WINDOW / 2);
        i += old_used;
        j += new_used;
    }
    while (i < old_count)
        partners[i++] = WORDS_NO_PARTNER;
}
