#include "run/run.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "git/repo/color.h"
#include "run/complain.h"

static void read_configured_options(struct run *run)
{
    for (size_t i = 0; i < run->config.entries.len; i++) {
        const struct config_entry *entry = &run->config.entries.items[i];
        for (enum option_id id = 0; id < OPTION_COUNT; id++) {
            const char *key = option_table[id].config_key;
            struct flag flag;
            struct error error;
            if (!key || !str_eq_nocase(str_from(key), str_from(entry->key)))
                continue;
            if (option_parse_value(id, entry->value, &flag, &error))
                VEC_PUSH(&run->configured.flags, flag);
            else
                complain("ignoring %s=%s: %s", key, entry->value ? entry->value : "", error.text);
        }
    }
}

static const char *color_key(const struct run *run)
{
    return run->arguments->is_grep ? "color.grep" : "color.diff";
}

void run_set_color(struct run *run, bool color)
{
    run->color = color && run_format(run) == FORMAT_TEXT;
    if (run->color && !run->has_colors)
        git_colors_load(&run->colors, &run->config, color_key(run));
    run->has_colors |= run->color;
}

static bool wants_color(const struct run *run)
{
    const struct flag *flag = arguments_find(run->arguments, OPTION_COLOR);
    enum color_choice choice =
        flag ? (enum color_choice)flag->number : git_color_choice(&run->config, color_key(run));
    if (choice != COLOR_AUTO)
        return choice == COLOR_ALWAYS;
    return git_color_suits(&run->config, run->out.fd) &&
           (!run->pages || git_config_flag(&run->config, "color.pager", true));
}

bool run_open(struct run *run, const struct arguments *arguments)
{
    *run = (struct run){.arguments = arguments, .out.fd = STDOUT_FILENO};
    const struct flag *output = arguments_find(arguments, OPTION_OUTPUT);
    if (output && strcmp(output->text, "-") != 0) {
        run->out.fd = open(output->text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
        if (run->out.fd < 0) {
            complain("cannot write %s: %s", output->text, strerror(errno));
            return false;
        }
        run->owns_output = true;
    }
    git_config_load(&run->config, compare_warm_up);
    read_configured_options(run);
    /* Where pager.whl names a pager, git has started it, and our output is no terminal. */
    run->pages = arguments->is_long && !run->owns_output && isatty(STDOUT_FILENO);
    if (arguments->is_long)
        progress_start(&run->progress);
    run_set_color(run, wants_color(run));
    return true;
}

bool run_has_reader(const struct run *run)
{
    return !run->out.error && poll(&(struct pollfd){.fd = run->out.fd}, 1, 0) <= 0;
}

enum format run_format(const struct run *run)
{
    const struct flag *flag = arguments_find(run->arguments, OPTION_FORMAT);
    return flag ? (enum format)flag->number : FORMAT_TEXT;
}

int run_close(struct run *run)
{
    out_flush(&run->out);
    if (run->owns_output && close(run->out.fd) != 0 && !run->out.error)
        run->out.error = errno;
    if (run->out.error && run->out.error != EPIPE) {
        complain("cannot write the output: %s", strerror(run->out.error));
        run->failed = true;
    }
    buf_release(&run->out.buf);
    arguments_release(&run->configured);
    git_config_release(&run->config);
    git_config_release(&run->colors);
    arena_release(&run->arena);
    return run->failed ? EXIT_TROUBLE : run->gate_closed ? EXIT_DIFFERENT : 0;
}
