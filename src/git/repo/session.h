/* A git that stays, and is asked one thing after another or read while it works. */
#ifndef WHL_GIT_REPO_SESSION_H
#define WHL_GIT_REPO_SESSION_H

#include "git/repo/ask.h"

/* Zeroed, none is running. One thread uses it at a time. */
struct git_session {
    struct process git;
    bool started;
    bool ended; /* its output has */
    struct buf text;
    struct str unread;
};

/*
 * `args` are as for git_run, and pathspecs among them have git's default syntax. `errors` is
 * STREAM_INHERIT or STREAM_NULL. A git that cannot be started has ended.
 */
void git_session_start(struct git_session *session, const char *const *args, enum stream errors);

/* Take each answer before the next request, or both sides may wait on a full pipe. */
void git_session_send(struct git_session *session, struct str request);

/* Whether there is something to take, or the end, without waiting for it. */
bool git_session_is_ready(const struct git_session *session);

/* These wait for git, and are false at the end. A field lasts until the next call. */
bool git_session_next_is(struct git_session *session, char byte);
bool git_session_take(struct git_session *session, char terminator, struct str *field);

/* May come before the end, and leaves it zeroed. False if git had reached the end and failed. */
bool git_session_finish(struct git_session *session);

#endif
