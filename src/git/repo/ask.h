/* Running git. It is the `git` on PATH, where a calling git puts its own folder first. */
#ifndef WHL_GIT_REPO_ASK_H
#define WHL_GIT_REPO_ASK_H

#include "base/process.h"

/* The arguments after "git": git_run(GIT_ARGS("rev-parse", "HEAD"), ...). */
#define GIT_ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/*
 * Runs git with `input` as its standard input and appends its output to `output`, which may be
 * NULL. Returns its exit status, or 127 if it did not start. When that is not zero, `error`
 * (which may be NULL) has git's complaint.
 */
int git_run_with_input(const char *const *args, struct str input, struct buf *output,
                       struct error *error);

static inline int git_run(const char *const *args, struct buf *output, struct error *error)
{
    return git_run_with_input(args, STR_NONE, output, error);
}

/* The same for an answer of one line: `line` is set to it, without the newline. True on status 0.
 */
bool git_ask(const char *const *args, struct buf *line, struct error *error);

/* git_run_with_input in two halves, for a caller with work to do meanwhile. */
struct git_job {
    struct process process;
    const char *verb;
    bool started;
    struct error error;
};

void git_job_start(struct git_job *job, const char *const *args, bool with_input);
int git_job_finish(struct git_job *job, struct str input, struct buf *output);

#endif
