/* The commands, one file each. They return the exit code. */
#ifndef WHL_CLI_COMMANDS_H
#define WHL_CLI_COMMANDS_H

#include "cli/options.h"

enum {
    EXIT_DIFFERENT = 1, /* --exit-code, --fail-on, or a problem that doctor found */
    EXIT_TROUBLE = 2,   /* a usage error, or an input that cannot be read at all */
};

/* main() has parsed the options and answered --help. SIGPIPE is ignored. */
int command_install(const struct arguments *arguments);
int command_uninstall(const struct arguments *arguments);
int command_doctor(const struct arguments *arguments);
int command_diff(const struct arguments *arguments);
int command_review(const struct arguments *arguments);
int command_log(const struct arguments *arguments);

/*
 * Git calls these three. Their words are never read as options: all are in `operands`, the
 * driver's leading "--" aside. If the program cannot go on (base/error.h), it says so on standard
 * output, in a hunk that names the wheel of complain_about, and exits 0.
 */
int command_driver(const struct arguments *arguments);
int command_textconv(const struct arguments *arguments);
int command_pager(const struct arguments *arguments);

#endif
