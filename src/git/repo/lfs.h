/* Git LFS pointers, for where git's filters have not replaced one. */
#ifndef WHL_GIT_REPO_LFS_H
#define WHL_GIT_REPO_LFS_H

#include "base/file.h"

/* Borrowed from the pointer's text. */
struct lfs_pointer {
    struct str digest; /* SHA-256, in hex */
    uint64_t size;
    bool is_extended; /* an extension has made the object of the file, so the two differ */
};

/* True only for the one encoding that the specification allows. */
bool lfs_pointer_parse(struct str bytes, struct lfs_pointer *pointer);

static inline bool lfs_is_pointer(struct str bytes)
{
    return lfs_pointer_parse(bytes, &(struct lfs_pointer){0});
}

/*
 * Reads the object from the repository's own store into `object`, and downloads nothing. False if
 * it is not there, has not the pointer's size and digest, or needs an extension.
 */
bool lfs_read_object(const struct lfs_pointer *pointer, struct file_bytes *object);

#endif
