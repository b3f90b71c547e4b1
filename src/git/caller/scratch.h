/* A private temporary file in which the calls from one git leave word for each other. */
#ifndef WHL_GIT_CALLER_SCRATCH_H
#define WHL_GIT_CALLER_SCRATCH_H

#include "git/caller/caller.h"

struct scratch {
    int fd, folder_fd;
    struct buf folder;
    char name[48];
};

/*
 * Opens the caller's file, or creates it and removes those of gits that have ended. The folder,
 * git-whl-UID under TMPDIR, is used only if it is ours alone. On failure there is nothing to close.
 */
bool scratch_open(struct scratch *scratch, const struct git_caller *caller);

void scratch_close(struct scratch *scratch, bool remove);

/* TMPDIR, or /tmp. */
const char *scratch_parent(void);

#endif
