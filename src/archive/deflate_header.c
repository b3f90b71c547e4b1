/* RFC 1951, section 3.2.7. */
#include "archive/deflate_header.h"

enum {
    FINAL_DYNAMIC_BLOCK = 5,
    MOST_LITERALS = 286,
    MOST_DISTANCES = 30,
    LENGTH_SYMBOLS = 19,
    LONGEST_LENGTH_CODE = 7,
    COMPLETE = 1 << 15,
};

/* Past the end it reads zeros; the decoder sees that the stream is short. */
struct bits {
    struct str rest;
    uint64_t word;
    unsigned count;
};

static unsigned peek(struct bits *bits, unsigned count)
{
    if (bits->count < count)
        for (; bits->count <= 56; bits->count += 8, bits->rest = str_skip(bits->rest, 1))
            bits->word |= (uint64_t)(bits->rest.len ? (uint8_t)bits->rest.ptr[0] : 0)
                          << bits->count;
    return (unsigned)bits->word & ((1U << count) - 1);
}

static unsigned take(struct bits *bits, unsigned count)
{
    unsigned value = peek(bits, count);
    bits->word >>= count;
    bits->count -= count;
    return value;
}

/* How much of a complete code a symbol of this length takes up. */
static unsigned share_of(unsigned length)
{
    return COMPLETE >> length & (COMPLETE - 1);
}

/* The symbol for each value of the next seven bits, which hold a code from its highest bit on. */
static void tabulate(const uint8_t lengths[LENGTH_SYMBOLS], uint8_t *symbols)
{
    for (unsigned length = 1, code = 0; length <= LONGEST_LENGTH_CODE; length++, code <<= 1) {
        for (unsigned symbol = 0; symbol < LENGTH_SYMBOLS; symbol++) {
            if (lengths[symbol] != length)
                continue;
            unsigned slot = 0;
            for (unsigned bit = 0; bit < length; bit++)
                slot = slot << 1 | (code >> bit & 1);
            for (code++; slot < 1U << LONGEST_LENGTH_CODE; slot += 1U << length)
                symbols[slot] = (uint8_t)symbol;
        }
    }
}

/* Whether the next `left` lengths are a complete code. A run may not reach over either end. */
static bool read_code(struct bits *bits, const uint8_t *code, const uint8_t *symbols, unsigned left)
{
    unsigned used = 0, share = 0;
    for (bool first = true; left; first = false) {
        unsigned symbol = symbols[peek(bits, LONGEST_LENGTH_CODE)], run = 1;
        take(bits, code[symbol]);
        if (symbol >= 16)
            run = symbol == 18 ? take(bits, 7) + 11 : take(bits, symbol - 14) + 3;
        if (run > left || (symbol == 16 && first))
            return false;
        if (symbol != 16)
            share = share_of(symbol); /* none for 17 and 18, the runs of zeros */
        used += share * run;
        left -= run;
    }
    return used == COMPLETE;
}

bool deflate_is_one_plain_block(struct str packed)
{
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    struct bits bits = {packed};
    uint8_t code[LENGTH_SYMBOLS] = {0}, symbols[1 << LONGEST_LENGTH_CODE] = {0};
    unsigned type = take(&bits, 3), literals = take(&bits, 5) + 257, distances = take(&bits, 5) + 1;
    unsigned used = 0;
    for (unsigned i = 0, count = take(&bits, 4) + 4; i < count; i++)
        used += share_of(code[order[i]] = (uint8_t)take(&bits, 3));
    if (type != FINAL_DYNAMIC_BLOCK || literals > MOST_LITERALS || distances > MOST_DISTANCES ||
        used != COMPLETE)
        return false;
    tabulate(code, symbols);
    return read_code(&bits, code, symbols, literals) && read_code(&bits, code, symbols, distances);
}
