/* git whl pager: rewrites the wheels in the output of `git log -p` and `git show`, and pages it. */
#include <unistd.h>

#include "cli/commands.h"
#include "cli/user_pager.h"
#include "run/from_git/routes.h"

int command_pager(const struct arguments *arguments)
{
    (void)arguments;
    struct caller_diff diff;
    struct user_pager pager;
    caller_diff_open(&diff);
    user_pager_start(&pager, &diff.run.config,
                     diff.caller.command.verb == GIT_SHOW ? "show" : "log");
    print_paged_stream(&diff);
    int status = caller_diff_close(&diff);
    close(STDIN_FILENO); /* so that git stops, if it has more */
    user_pager_finish(&pager);
    return status;
}
