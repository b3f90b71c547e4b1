/* Messages on standard error, and the last words of a program that cannot go on. */
#ifndef WHL_RUN_COMPLAIN_H
#define WHL_RUN_COMPLAIN_H

#include "base/error.h"
#include "base/str.h"

enum {
    EXIT_DIFFERENT = 1, /* --exit-code, --fail-on, or a problem that doctor found */
    EXIT_TROUBLE = 2,   /* a usage error, or an input that cannot be read at all */
};

/* Prints "git-whl: MESSAGE", escaped for a terminal, and returns EXIT_TROUBLE. */
int complain(const char *format, ...) PRINTF_LIKE(1, 2);

/* Names the wheel that is being worked on, for the last words. */
void complain_about(struct str path);

/*
 * Installs the last words, for lack of memory and for a mapped file that shrinks under us. With
 * `for_git` they go to standard output and the exit code is 0; else to standard error, and 2.
 */
void complain_on_fatal(bool for_git);

#endif
