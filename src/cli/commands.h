/* The commands, which return the exit code. */
#ifndef WHL_CLI_COMMANDS_H
#define WHL_CLI_COMMANDS_H

#include "run/complain.h"
#include "run/options.h"

/* main() has parsed the options and answered --help. SIGPIPE is ignored. */
int command_install(const struct arguments *arguments);
int command_uninstall(const struct arguments *arguments);
int command_doctor(const struct arguments *arguments);
int command_diff(const struct arguments *arguments);
int command_review(const struct arguments *arguments);
int command_check(const struct arguments *arguments);
int command_log(const struct arguments *arguments);
int command_ls(const struct arguments *arguments);
int command_cat(const struct arguments *arguments);
int command_grep(const struct arguments *arguments);
int command_blame(const struct arguments *arguments);

/*
 * Git calls these three. Their words are never read as options: all are in `operands`, the
 * driver's leading "--" aside. If the program cannot go on (base/error.h), it says so on standard
 * output, in a hunk that names the wheel of complain_about, and exits 0.
 */
int command_driver(const struct arguments *arguments);
int command_textconv(const struct arguments *arguments);
int command_pager(const struct arguments *arguments);

#endif
