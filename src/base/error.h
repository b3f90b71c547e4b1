/*
 * Errors. A function that can fail returns false and says why in the caller's `struct error`.
 * Messages are lower case, problem first, with no full stop. They may hold bytes from a wheel, so
 * whoever prints one escapes it.
 */
#ifndef WHL_BASE_ERROR_H
#define WHL_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

struct error {
    char text[512];
};

/* Sets the message, cut to fit. No argument may point into `error` itself. */
void error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the message and is false, for `return FAIL(error, ...)`. */
#define FAIL(error, ...) (error_set(error, __VA_ARGS__), false)

/*
 * Ends the program when it cannot go on, on any thread. The handler, which cli/ installs, reports
 * the reason and exits; it must not allocate. With no handler the program aborts.
 */
_Noreturn void fatal(const char *reason);
void fatal_set_handler(void (*handler)(const char *reason));

#endif
