/* The bytes of a whole file, read-only. */
#ifndef WHL_BASE_FILE_H
#define WHL_BASE_FILE_H

#include "base/buf.h"

/* Zeroed, it holds nothing. */
struct file_bytes {
    struct str bytes;
    void *mapping;   /* set when `bytes` is a mapped file */
    struct buf copy; /* or `bytes` is this buffer */
};

/* Maps a regular file and reads anything else, such as a pipe. The error is the cause alone. */
bool file_load(struct file_bytes *file, const char *path, struct error *error);

/* The same for an open descriptor, which stays the caller's. */
bool file_load_fd(struct file_bytes *file, int fd, struct error *error);

/* Takes over the memory of `buf` and leaves it empty. */
void file_adopt(struct file_bytes *file, struct buf *buf);

/* Gives back the pages of a whole mapping, and of nothing else. They return when they are read. */
void file_forget_pages(struct str mapped);

void file_release(struct file_bytes *file);

#endif
