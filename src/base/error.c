#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void (*fatal_handler)(const char *reason);

void error_set(struct error *error, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(error->text, sizeof error->text, format, args);
    va_end(args);
}

void fatal(const char *reason)
{
    if (fatal_handler)
        fatal_handler(reason);
    fprintf(stderr, "git-whl: %s\n", reason);
    abort();
}

void fatal_set_handler(void (*handler)(const char *reason))
{
    fatal_handler = handler;
}
