/*
 * Buffered output. Writers append to `buf` and call out_sync now and then. Once a write has
 * failed, the rest is dropped in silence, so only the end of a command needs to check.
 */
#ifndef WHL_BASE_OUT_H
#define WHL_BASE_OUT_H

#include "base/buf.h"

struct out {
    struct buf buf;
    int fd;    /* borrowed; -1 keeps everything in `buf` */
    int error; /* errno of the failed write (EPIPE when the reader has gone), or 0 */
};

/* Writes what is buffered. */
void out_flush(struct out *out);

/* Writes what is buffered if it is enough to be worth a system call. */
static inline void out_sync(struct out *out)
{
    if (out->buf.len >= 64 << 10)
        out_flush(out);
}

/* Appends `bytes` and syncs, without copying a large piece that would go out at once. */
void out_pass(struct out *out, struct str bytes);

/* Appends the lines of `text`, each behind `prefix`, and syncs. */
void out_pass_prefixed(struct out *out, struct str prefix, struct str text);

/* Writes all of `bytes`, through interruptions and short writes. Returns 0 or errno. */
int write_all(int fd, struct str bytes);

/* Appends everything up to the end of the file. Returns 0 or errno. */
int read_all(int fd, struct buf *into);

#endif
