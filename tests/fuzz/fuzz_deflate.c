/* The quick way to inflate takes no small stream that zlib refuses. */
#include "fuzz.h"

#include "archive/decode.h"

enum {
    LONGEST_OUTPUT = 64
};

static bool count_piece(void *total, struct str piece)
{
    return (*(size_t *)total += piece.len) <= LONGEST_OUTPUT;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char output[LONGEST_OUTPUT];
    for (size_t length = 0; length <= sizeof output; length++) {
        struct str quick = {(const char *)data, size}, strict = quick;
        size_t total = 0;
        if (!inflate_at_once(&quick, output, length))
            continue;
        REQUIRE(inflate_stream(&strict, count_piece, &total) <= DECODE_EARLY);
        REQUIRE(total == length && strict.len == quick.len);
    }
    return 0;
}
