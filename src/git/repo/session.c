#include "git/repo/session.h"

#include <poll.h>

#include "base/alloc.h"
#include "base/out.h"

void git_session_start(struct git_session *session, const char *const *args, enum stream errors)
{
    static const char *const environment[] = {"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS",
                                              "GIT_NOGLOB_PATHSPECS", "GIT_FLUSH=1", NULL};
    VEC(const char *) argv = {0};
    VEC_PUSH(&argv, "git");
    while (*args)
        VEC_PUSH(&argv, *args++);
    VEC_PUSH(&argv, NULL);
    *session = (struct git_session){
        .git = {argv.items, environment, STREAM_PIPE, STREAM_PIPE, errors},
    };
    struct error ignored;
    session->started = process_start(&session->git, &ignored);
    session->ended = !session->started;
    session->git.argv = NULL;
    VEC_RELEASE(&argv);
}

void git_session_send(struct git_session *session, struct str request)
{
    /* A git that has gone shows in the answer. */
    if (!session->ended)
        write_all(session->git.input_fd, request);
}

bool git_session_is_ready(const struct git_session *session)
{
    return session->ended || session->unread.len ||
           poll(&(struct pollfd){session->git.output_fd, POLLIN}, 1, 0) > 0;
}

static bool read_more(struct git_session *session)
{
    if (!session->ended)
        session->ended = !read_piece(session->git.output_fd, &session->text, &session->unread);
    return !session->ended;
}

bool git_session_next_is(struct git_session *session, char byte)
{
    return (session->unread.len || read_more(session)) && session->unread.ptr[0] == byte;
}

bool git_session_take(struct git_session *session, char terminator, struct str *field)
{
    struct str rest;
    while (!str_cut(session->unread, terminator, field, &rest))
        if (!read_more(session))
            return false;
    session->unread = rest;
    return true;
}

bool git_session_finish(struct git_session *session)
{
    bool failed = session->ended && (!session->started || process_finish(&session->git) != 0);
    if (session->started && !session->ended)
        process_stop(&session->git);
    buf_release(&session->text);
    *session = (struct git_session){0};
    return !failed;
}
