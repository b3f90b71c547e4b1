/* git whl diff OLD NEW */
#include <sys/stat.h>

#include "cli/commands.h"
#include "run/changeset.h"

static bool is_same_file(const char *a, const char *b)
{
    struct stat x, y;
    return stat(a, &x) == 0 && stat(b, &y) == 0 && S_ISREG(x.st_mode) && x.st_dev == y.st_dev &&
           x.st_ino == y.st_ino;
}

static struct git_file side_of(const struct loaded_wheel *wheel, struct arena *arena)
{
    if (!wheel->input.present)
        return (struct git_file){0};
    return (struct git_file){GIT_MODE_FILE, wheel_name_to_path(wheel->input.path.ptr, arena),
                             STR("0")};
}

static int print_difference(const struct arguments *arguments, const struct loaded_wheel *old,
                            const struct loaded_wheel *new)
{
    struct run run;
    if (!run_open(&run, arguments))
        return EXIT_TROUBLE;
    run.member_globs = (struct globs){arguments->after_dashes.items, arguments->after_dashes.len};
    struct wheel_change change = {side_of(old, &run.arena), side_of(new, &run.arena)};
    struct wheel_changes listed = {.list = {&change, 1}};
    struct reports reports = {0};
    changeset_run(&(struct changeset){.listed = &listed,
                                      .is_paired = true,
                                      .given = change,
                                      .given_old = old,
                                      .given_new = new},
                  &run, &reports);
    reports_print(&reports, &run, STR_NONE, false);
    run.failed |= reports.wheels.items[0].status == WHEEL_UNREADABLE;
    reports_release(&reports);
    return run_close(&run);
}

int command_diff(const struct arguments *arguments)
{
    if (arguments->operands.len != 2)
        return complain("diff needs two wheels, OLD and NEW; see 'git whl diff --help'");
    const struct flag *output = arguments_find(arguments, OPTION_OUTPUT);
    for (size_t i = 0; output && i < arguments->operands.len; i++)
        if (is_same_file(output->text, arguments->operands.items[i]))
            return complain("will not write over %s, which is being compared", output->text);

    struct loaded_wheel old = {0}, new = {0};
    struct error error;
    int status;
    if (!loaded_wheel_from_name(&old, arguments->operands.items[0], &error) ||
        !loaded_wheel_from_name(&new, arguments->operands.items[1], &error))
        status = complain("%s", error.text);
    else if (!old.input.present && !new.input.present)
        status = complain("both sides are /dev/null");
    else
        status = print_difference(arguments, &old, &new);
    loaded_wheel_release(&old);
    loaded_wheel_release(&new);
    return status;
}
