/* git whl textconv FILE */
#include "cli/commands.h"
#include "cli/complain.h"
#include "cli/load.h"
#include "render/dump.h"

int command_textconv(const struct arguments *arguments)
{
    if (arguments->operands.len != 1)
        return complain("textconv needs one file; see 'git whl textconv --help'");
    const char *file = arguments->operands.items[0];
    struct session session;
    session_open(&session, arguments);
    struct compare_options options = session_settings(&session, NULL, STR_NONE).compare;

    /* Git hands over a temporary file, whose folder would make the dump differ from run to run. */
    struct str name = str_basename(str_from(file));
    struct loaded_wheel wheel = {0};
    struct error error;
    complain_about(name);
    if (file_load(&wheel.content, file, &error))
        wheel.input =
            wheel_input_from_bytes(name, wheel.content.bytes, GIT_MODE_FILE, &wheel.arena);
    else
        wheel.input.problem = str_from(error.text);
    dump_wheel(&session.out, &wheel.input, &options.lines.limits, options.jobs);
    loaded_wheel_release(&wheel);
    session_close(&session);
    return 0;
}
