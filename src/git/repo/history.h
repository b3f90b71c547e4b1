/* The commits that touch wheels, newest first, read while git is still looking for more. */
#ifndef WHL_GIT_REPO_HISTORY_H
#define WHL_GIT_REPO_HISTORY_H

#include "base/process.h"

/* Each text is also NUL-terminated, and lasts until the next commit is read. */
struct commit {
    struct str id;
    struct str parents; /* ids, separated by spaces */
    struct str author, date, subject;
};

struct history {
    struct process git;
    struct buf text;
    struct str unread;
    bool ended;
};

/*
 * Starts on `revisions`, or on HEAD if there are none. With a `project`, which may be NULL, git
 * leaves out most commits that do not concern it. Git's own complaints go to standard error.
 */
bool history_start(struct history *history, const char *const *revisions, size_t count,
                   const char *project, struct error *error);

/* False at the end. */
bool history_next(struct history *history, struct commit *commit);

/* May come before the end. False if git had reached it and failed. */
bool history_finish(struct history *history);

#endif
