/* Git LFS pointers, for where git's filters have not replaced one. */
#ifndef WHL_GIT_REPO_LFS_H
#define WHL_GIT_REPO_LFS_H

#include "base/arena.h"

bool lfs_is_pointer(struct str bytes);

/* The value on the pointer's line that starts with `key`; or "?". */
struct str lfs_pointer_field(struct str pointer, struct str key);

/*
 * Reads the object from the repository's own store into `arena`, and downloads nothing. False if
 * it is not there or has not the pointer's digest.
 */
bool lfs_read_object(struct str pointer, struct str *object, struct arena *arena);

#endif
