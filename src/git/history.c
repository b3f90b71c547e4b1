#include "git/history.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include "base/alloc.h"

/* A glob for every spelling of the project's name. It may match more. */
static void add_pathspec(struct buf *pathspec, const char *project)
{
    buf_puts(pathspec, project ? ":(top,icase)*" : ":(top)*");
    for (const char *byte = project; byte && *byte; byte++) {
        if (ascii_is_alnum(*byte))
            buf_putc(pathspec, *byte);
        else if (!str_ends(buf_str(pathspec), STR("*")))
            buf_putc(pathspec, '*');
    }
    buf_puts(pathspec, project ? "*.whl" : ".whl");
}

bool history_start(struct history *history, const char *const *revisions, size_t count,
                   const char *project, struct error *error)
{
    static const char *const start[] = {"git",
                                        "-c",
                                        "log.follow=false",
                                        "log",
                                        "--no-show-signature",
                                        "--no-notes",
                                        "--no-color",
                                        "--encoding=UTF-8",
                                        "--date=iso",
                                        "-z",
                                        "--format=tformat:%H%x00%P%x00%aN <%aE>%x00%ad%x00%s",
                                        "--end-of-options"};
    static const char *const environment[] = {"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS",
                                              "GIT_NOGLOB_PATHSPECS", "GIT_FLUSH=1", NULL};
    struct buf pathspec = {0};
    add_pathspec(&pathspec, project);
    VEC(const char *) argv = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        VEC_PUSH(&argv, start[i]);
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(&argv, revisions[i]);
    VEC_PUSH(&argv, "--");
    VEC_PUSH(&argv, buf_cstr(&pathspec));
    VEC_PUSH(&argv, NULL);
    *history = (struct history){
        .git = {.argv = argv.items,
                .env = environment,
                .output = STREAM_PIPE,
                .errors = STREAM_INHERIT},
    };
    bool started = process_start(&history->git, error);
    history->git.argv = NULL;
    VEC_RELEASE(&argv);
    buf_release(&pathspec);
    return started;
}

static bool take_commit(struct history *history, struct commit *commit)
{
    struct str *fields[] = {&commit->id, &commit->parents, &commit->author, &commit->date,
                            &commit->subject};
    struct str rest = str_skip(buf_str(&history->pending), history->used);
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!str_cut(rest, '\0', fields[i], &rest))
            return false;
    history->used = history->pending.len - rest.len;
    return true;
}

/* At the end it closes the pipe. */
static void read_more(struct history *history)
{
    struct buf *pending = &history->pending;
    if (history->used) {
        pending->len -= history->used;
        memmove(pending->ptr, pending->ptr + history->used, pending->len);
        history->used = 0;
    }
    char *room = buf_reserve(pending, 16 << 10);
    ssize_t got = read(history->git.output_fd, room, pending->cap - pending->len);
    if (got > 0) {
        pending->len += (size_t)got;
    } else if (got == 0 || errno != EINTR) {
        close(history->git.output_fd);
        history->git.output_fd = -1;
    }
}

bool history_next(struct history *history, struct commit *commit)
{
    while (!take_commit(history, commit)) {
        if (history->git.output_fd < 0)
            return false;
        read_more(history);
    }
    return true;
}

bool history_finish(struct history *history)
{
    /* Git notices a closed pipe only when it next writes, which may be a long walk away. */
    bool abandoned = history->git.output_fd >= 0;
    if (abandoned)
        kill(history->git.pid, SIGTERM);
    buf_release(&history->pending);
    return process_finish(&history->git) == 0 || abandoned;
}
