/* The pager that the user would have had without us. */
#ifndef WHL_CLI_USER_PAGER_H
#define WHL_CLI_USER_PAGER_H

#include "base/process.h"
#include "run/run.h"

/* Zeroed, none is running. */
struct user_pager {
    struct process process;
    bool running;
};

/*
 * Starts the pager that git would choose for `git COMMAND`, passing over any setting that names
 * this program, and makes it our standard output. False if there is none: paging is off, or
 * nothing is configured and standard output is no terminal. While it runs, an interrupt is the
 * pager's business and does not end us.
 */
bool user_pager_start(struct user_pager *pager, const struct git_config *config,
                      const char *command);

/* Call before writing to the run's output. The first call starts the pager, if the run pages. */
void user_pager_begin_output(struct user_pager *pager, struct run *run);

/* Ends the pager's input and waits for the user to leave it. */
void user_pager_finish(struct user_pager *pager);

#endif
