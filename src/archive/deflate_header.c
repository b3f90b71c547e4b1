/* RFC 1951, section 3.2.7. */
#include "archive/deflate_header.h"

enum {
    FINAL_DYNAMIC_BLOCK = 5,
    MOST_LITERALS = 286,
    MOST_DISTANCES = 30,
    LENGTH_SYMBOLS = 19,
    LONGEST_LENGTH_CODE = 7,
    LONGEST_CODE = 15,
};

/* Past the end it reads zeros; the decoder sees that the stream is short. */
struct bits {
    struct str bytes;
    size_t at;
};

static unsigned peek(const struct bits *bits, unsigned count)
{
    struct str next = str_skip(bits->bytes, bits->at / 8);
    unsigned word = next.len > 1 ? (uint8_t)next.ptr[0] | (uint8_t)next.ptr[1] << 8 : 0;
    return word >> bits->at % 8 & ((1U << count) - 1);
}

static unsigned take(struct bits *bits, unsigned count)
{
    unsigned value = peek(bits, count);
    bits->at += count;
    return value;
}

static bool is_complete(const uint8_t *lengths, size_t count)
{
    unsigned used = 0;
    for (size_t i = 0; i < count; i++)
        used += lengths[i] ? 1U << (LONGEST_CODE - lengths[i]) : 0;
    return used == 1U << LONGEST_CODE;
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

bool deflate_is_one_plain_block(struct str packed)
{
    static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                    11, 4,  12, 3, 13, 2, 14, 1, 15};
    struct bits bits = {packed};
    uint8_t code[LENGTH_SYMBOLS] = {0}, symbols[1 << LONGEST_LENGTH_CODE] = {0};
    uint8_t lengths[MOST_LITERALS + MOST_DISTANCES];
    unsigned type = take(&bits, 3), literals = take(&bits, 5) + 257, distances = take(&bits, 5) + 1;
    for (unsigned i = 0, count = take(&bits, 4) + 4; i < count; i++)
        code[order[i]] = (uint8_t)take(&bits, 3);
    if (type != FINAL_DYNAMIC_BLOCK || literals > MOST_LITERALS || distances > MOST_DISTANCES ||
        !is_complete(code, LENGTH_SYMBOLS))
        return false;
    tabulate(code, symbols);
    for (unsigned at = 0, run; at < literals + distances; at += run) {
        uint8_t symbol = symbols[peek(&bits, LONGEST_LENGTH_CODE)];
        bits.at += code[symbol];
        if (symbol < 16) {
            lengths[at] = symbol;
            run = 1;
            continue;
        }
        run = symbol == 18 ? take(&bits, 7) + 11 : take(&bits, symbol - 14U) + 3;
        if (at + run > literals + distances || (symbol == 16 && !at))
            return false;
        memset(lengths + at, symbol == 16 ? lengths[at - 1] : 0, run);
    }
    return is_complete(lengths, literals) && is_complete(lengths + literals, distances);
}
