/* What a fuzz target defines. libFuzzer calls it, and so does replay.c. */
#ifndef WHL_TESTS_FUZZ_H
#define WHL_TESTS_FUZZ_H

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A property that must hold for every input. */
#define REQUIRE(condition) ((condition) ? (void)0 : abort())

#endif
