#include "git/repo/history.h"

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
    struct str rest = history->unread;
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (!str_cut(rest, '\0', fields[i], &rest))
            return false;
    history->unread = rest;
    return true;
}

bool history_next(struct history *history, struct commit *commit)
{
    while (!history->ended && !take_commit(history, commit))
        history->ended = !read_piece(history->git.output_fd, &history->text, &history->unread);
    return !history->ended;
}

bool history_finish(struct history *history)
{
    buf_release(&history->text);
    if (history->ended)
        return process_finish(&history->git) == 0;
    process_stop(&history->git);
    return true;
}
