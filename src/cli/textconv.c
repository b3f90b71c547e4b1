/* git whl textconv FILE */
#include "cli/commands.h"
#include "render/dump.h"
#include "run/load.h"
#include "run/run.h"

int command_textconv(const struct arguments *arguments)
{
    if (arguments->operands.len != 1)
        return complain("textconv needs one file; see 'git whl textconv --help'");
    const char *file = arguments->operands.items[0];
    struct run run;
    run_open(&run, arguments);
    struct compare_options options = run_settings(&run, NULL, STR_NONE).compare;

    /* Git hands over a temporary file, whose folder would make the dump differ from run to run. */
    struct str name = str_basename(str_from(file));
    struct loaded_wheel wheel;
    complain_about(name);
    loaded_wheel_from_file(&wheel, &(struct git_file){GIT_MODE_FILE, name}, file);
    dump_wheel(&run.out, &wheel.input, &options.lines.limits, options.jobs);
    loaded_wheel_release(&wheel);
    run_close(&run);
    return 0;
}
