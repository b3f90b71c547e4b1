/* The wheels that differ between two folders. */
#ifndef WHL_RUN_FOLDERS_H
#define WHL_RUN_FOLDERS_H

#include "git/changes.h"

/*
 * Pairs them as if each folder were the top of a commit, and appends to `paired`, with paths that
 * start with the folder. A NULL folder is an empty one.
 */
bool folders_pair(const char *old, const char *new, struct wheel_changes *paired,
                  struct error *error);

#endif
