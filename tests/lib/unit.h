/* cmocka, with the headers that it needs in front of it, and assertions on our own types. */
#ifndef WHL_TESTS_UNIT_H
#define WHL_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/str.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_str(actual, expected)                                            \
    do {                                                                        \
        struct str got_ = (actual);                                             \
        if (!str_is(got_, expected))                                            \
            fail_msg("expected \"%s\", got \"%.*s\"", expected, STR_ARG(got_)); \
    } while (0)

#endif
