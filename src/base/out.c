#include "base/out.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

/* Whether to try again. Another program may have left a shared descriptor non-blocking. */
static bool may_retry(int fd, short event)
{
    if (errno != EAGAIN)
        return errno == EINTR;
    poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1);
    return true;
}

int write_all(int fd, struct str bytes)
{
    while (bytes.len) {
        ssize_t written = write(fd, bytes.ptr, bytes.len);
        if (written >= 0)
            bytes = str_skip(bytes, (size_t)written);
        else if (!may_retry(fd, POLLOUT))
            return errno;
    }
    return 0;
}

int read_all(int fd, struct buf *into)
{
    for (;;) {
        char *room = buf_reserve(into, 4096);
        ssize_t got = read(fd, room, into->cap - into->len);
        if (got == 0)
            return 0;
        if (got > 0)
            into->len += (size_t)got;
        else if (!may_retry(fd, POLLIN))
            return errno;
    }
}

void out_flush(struct out *out)
{
    if (out->fd < 0)
        return;
    if (!out->error)
        out->error = write_all(out->fd, buf_str(&out->buf));
    out->buf.len = 0;
}

void out_pass(struct out *out, struct str bytes)
{
    if (out->fd < 0 || bytes.len < 16 << 10) {
        buf_add(&out->buf, bytes);
        out_sync(out);
        return;
    }
    out_flush(out);
    if (!out->error)
        out->error = write_all(out->fd, bytes);
}

void out_pass_prefixed(struct out *out, struct str prefix, struct str text)
{
    for (struct str line; str_next(&text, '\n', &line); out_sync(out)) {
        buf_add(&out->buf, prefix);
        buf_add(&out->buf, line);
        buf_putc(&out->buf, '\n');
    }
}
