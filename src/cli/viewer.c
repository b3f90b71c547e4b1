#include "cli/viewer.h"

#include <sys/stat.h>
#include <unistd.h>

#include "lookup/naming.h"
#include "run/complain.h"

/* Under git's pager the output is a pipe. A script that runs there may still write to a file. */
static bool reaches_terminal(int fd)
{
    struct stat status;
    return isatty(fd) ||
           (getenv("GIT_PAGER_IN_USE") && fstat(fd, &status) == 0 && S_ISFIFO(status.st_mode));
}

static struct lookup_style style_of(const struct run *run)
{
    static const struct {
        const char *key, *usual;
    } slots[GREP_SLOT_COUNT] = {
        [GREP_FILENAME] = {"color.grep.filename", "\033[35m"},
        [GREP_LINE_NUMBER] = {"color.grep.lineNumber", "\033[32m"},
        [GREP_SEPARATOR] = {"color.grep.separator", "\033[36m"},
        [GREP_MATCH] = {"color.grep.match", "\033[1;31m"},
    };
    bool color = run->color && run->arguments->is_grep;
    struct lookup_style style = {
        .for_reader = color || reaches_terminal(run->out.fd),
        .nul_ends = arguments_has(run->arguments, OPTION_NULL),
        .quoting = git_config_flag(&run->config, "core.quotePath", true) ? QUOTE_TO_ASCII
                                                                         : QUOTE_INVISIBLE,
    };
    for (size_t slot = 0; slot < GREP_SLOT_COUNT; slot++) {
        const char *own = git_config_string(&run->colors, slots[slot].key);
        style.colors[slot] = !color ? "" : own ? own : slots[slot].usual;
    }
    return style;
}

int viewer_run(const struct arguments *arguments, bool (*work)(struct viewer *viewer))
{
    struct viewer viewer = {0};
    struct run *run = &viewer.run;
    if (!run_open(run, arguments))
        return EXIT_TROUBLE;
    run->member_globs = (struct globs){arguments->after_dashes.items, arguments->after_dashes.len};
    viewer.options = run_settings(run, NULL, STR_NONE).compare;
    viewer.style = style_of(run);
    run->failed |= !work(&viewer);
    out_flush(&run->out);
    user_pager_finish(&viewer.pager);
    return run_close(run);
}

struct out *viewer_out(struct viewer *viewer)
{
    user_pager_begin_output(&viewer->pager, &viewer->run);
    return &viewer->run.out;
}

bool viewer_print(struct viewer *viewer, struct str text)
{
    out_pass(viewer_out(viewer), text);
    return !viewer->run.out.error;
}

bool viewer_open_wheel(struct viewer *viewer, const char *name, struct open_wheel *wheel)
{
    name = wheel_name_resolve(name, viewer->run.arguments, &viewer->run.arena);
    return name && open_wheel_named(wheel, name, &viewer->options.lines.limits);
}

const char *viewer_member_operand(const struct viewer *viewer, const char *command)
{
    const struct arguments *arguments = viewer->run.arguments;
    if (arguments->operands.len && arguments->operands.len + arguments->after_dashes.len == 2)
        return arguments->after_dashes.len ? arguments->after_dashes.items[0]
                                           : arguments->operands.items[1];
    complain("%s needs a wheel and a member; see 'git whl %s --help'", command, command);
    return NULL;
}
