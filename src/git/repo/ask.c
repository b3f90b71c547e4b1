#include "git/repo/ask.h"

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

static void start(struct git_job *job, const char *const *args, bool with_input, bool with_output)
{
    VEC(const char *) argv = {0};
    VEC_PUSH(&argv, "git");
    for (const char *const *arg = args; *arg; arg++)
        VEC_PUSH(&argv, *arg);
    VEC_PUSH(&argv, NULL);
    job->process = (struct process){
        .argv = argv.items,
        .input = with_input ? STREAM_PIPE : STREAM_NULL,
        .output = with_output ? STREAM_PIPE : STREAM_NULL,
        .errors = STREAM_PIPE,
    };
    job->verb = args[0];
    job->started = process_start(&job->process, &job->error);
    job->process.argv = NULL;
    VEC_RELEASE(&argv);
}

void git_job_start(struct git_job *job, const char *const *args, bool with_input)
{
    start(job, args, with_input, true);
}

int git_job_finish(struct git_job *job, struct str input, struct buf *output)
{
    if (!job->started)
        return 127;
    struct buf errors = {0}, unwanted = {0};
    int status = process_communicate(&job->process, input, output ? output : &unwanted, &errors);
    struct str reason = complaint(buf_str(&errors));
    if (reason.len)
        error_set(&job->error, "%.*s", STR_ARG(reason));
    else
        error_set(&job->error, "git %s ended with status %d", job->verb, status);
    buf_release(&errors);
    buf_release(&unwanted);
    return status;
}

int git_run_with_input(const char *const *args, struct str input, struct buf *output,
                       struct error *error)
{
    struct git_job job;
    start(&job, args, input.len > 0, output != NULL);
    int status = git_job_finish(&job, input, output);
    if (error)
        *error = job.error;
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
