#include "git/run.h"

#include "base/alloc.h"

/* Git's "fatal:" or "error:" line if it has one, else its first. */
static struct str complaint(struct str errors)
{
    struct str line, first = STR_NONE;
    while (str_next(&errors, '\n', &line)) {
        if (str_eat(&line, STR("fatal: ")) || str_eat(&line, STR("error: ")))
            return line;
        if (!first.len)
            first = line;
    }
    return first;
}

int git_run_with_input(const char *const *args, struct str input, struct buf *output,
                       struct error *error)
{
    VEC(const char *) argv = {0};
    VEC_PUSH(&argv, "git");
    for (const char *const *arg = args; *arg; arg++)
        VEC_PUSH(&argv, *arg);
    VEC_PUSH(&argv, NULL);

    struct process git = {
        .argv = argv.items,
        .input = input.len ? STREAM_PIPE : STREAM_NULL,
        .output = output ? STREAM_PIPE : STREAM_NULL,
        .errors = STREAM_PIPE,
    };
    struct error unused;
    if (!error)
        error = &unused;
    int status = 127;
    if (process_start(&git, error)) {
        struct buf errors = {0};
        status = process_communicate(&git, input, output, &errors);
        struct str reason = complaint(buf_str(&errors));
        if (reason.len)
            error_set(error, "%.*s", STR_ARG(reason));
        else
            error_set(error, "git %s ended with status %d", args[0], status);
        buf_release(&errors);
    }
    VEC_RELEASE(&argv);
    return status;
}

bool git_ask(const char *const *args, struct buf *line, struct error *error)
{
    line->len = 0;
    int status = git_run(args, line, error);
    if (str_ends(buf_str(line), STR("\n")))
        line->len--;
    return status == 0;
}
