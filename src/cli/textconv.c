/* git whl textconv FILE */
#include "cli/commands.h"
#include "run/from_git/routes.h"

int command_textconv(const struct arguments *arguments)
{
    if (arguments->operands.len != 1)
        return complain("textconv needs one file; see 'git whl textconv --help'");
    if (print_agreed_placeholder(arguments->operands.items[0]))
        return 0;
    struct caller_diff diff;
    caller_diff_open(&diff);
    print_textconv_call(&diff, arguments->operands.items[0]);
    return caller_diff_close(&diff);
}
