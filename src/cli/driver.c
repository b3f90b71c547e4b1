/* git whl driver: git's external diff. */
#include <unistd.h>

#include "cli/commands.h"
#include "run/from_git/routes.h"

int command_driver(const struct arguments *arguments)
{
    struct driver_call call;
    const char *const *words = arguments->operands.items;
    bool unmerged = arguments->operands.len == 1;
    if (!unmerged && !driver_call_parse(&call, words, arguments->operands.len))
        return complain("these are not the arguments that git gives a diff driver; "
                        "to compare two wheels, see 'git whl diff --help'");
    struct caller_diff diff;
    caller_diff_open(&diff);
    /* Before 2.52, git leaves a driver's output out of that file. */
    int output = git_caller_output_file(&diff.caller);
    if (output >= 0)
        dup2(output, STDOUT_FILENO);
    if (unmerged)
        print_unmerged(&diff, str_from(words[0]));
    else
        print_driver_call(&diff, &call);
    return caller_diff_close(&diff);
}
