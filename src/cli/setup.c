/* git whl install, uninstall and doctor. */
#include "setup/setup.h"
#include "cli/commands.h"

int command_install(const struct arguments *arguments)
{
    bool global = arguments_has(arguments, OPTION_GLOBAL);
    if (arguments->operands.len || arguments->after_dashes.len)
        return complain("install takes only options; see 'git whl install --help'");
    if (global && arguments_has(arguments, OPTION_SHARED))
        return complain("--global and --shared cannot be used together");
    struct scope scope;
    struct error error;
    struct install_options options = {arguments_has(arguments, OPTION_SHARED),
                                      !arguments_has(arguments, OPTION_NO_PAGER),
                                      !arguments_has(arguments, OPTION_NO_TEXTCONV)};
    bool done = scope_open(&scope, global, &error) && setup_install(&scope, options, &error);
    scope_release(&scope);
    return done ? 0 : complain("%s", error.text);
}

int command_uninstall(const struct arguments *arguments)
{
    if (arguments->operands.len || arguments->after_dashes.len)
        return complain("uninstall takes only options; see 'git whl uninstall --help'");
    struct scope scope;
    struct error error;
    bool done = scope_open(&scope, arguments_has(arguments, OPTION_GLOBAL), &error) &&
                setup_uninstall(&scope, &error);
    scope_release(&scope);
    return done ? 0 : complain("%s", error.text);
}

int command_doctor(const struct arguments *arguments)
{
    if (arguments->operands.len || arguments->after_dashes.len)
        return complain("doctor takes no arguments");
    size_t problems;
    struct error error;
    if (!setup_doctor(&problems, &error))
        return complain("%s", error.text);
    return problems ? EXIT_DIFFERENT : 0;
}
