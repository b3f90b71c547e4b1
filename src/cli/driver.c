/* git whl driver: git's external diff. */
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
    if (unmerged)
        print_unmerged(&diff, str_from(words[0]));
    else
        print_driver_call(&diff, &call);
    caller_diff_close(&diff);
    return 0;
}
