#include "run/progress.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/out.h"
#include "render/escape.h"

#define ERASE_LINE "\r\033[K"

enum {
    LONG_WORK_BYTES = 16 << 20,
    LONG_WORK_MILLISECONDS = 500,
};

void progress_start(struct progress *progress)
{
    struct str terminal = str_from(getenv("TERM"));
    progress->may_show = isatty(STDERR_FILENO) && terminal.len && !str_is(terminal, "dumb") &&
                         !getenv("GIT_PAGER_IN_USE");
    clock_gettime(CLOCK_MONOTONIC, &progress->start);
}

static bool is_long_work(const struct progress *progress)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t elapsed = (int64_t)(now.tv_sec - progress->start.tv_sec) * 1000 +
                      (now.tv_nsec - progress->start.tv_nsec) / 1000000;
    return progress->bytes >= LONG_WORK_BYTES || elapsed >= LONG_WORK_MILLISECONDS;
}

/* A line that wraps cannot be erased. No character takes more columns than bytes. */
static void cut_to_terminal(struct buf *line)
{
    struct winsize size = {0};
    size_t width = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : 80;
    if (line->len < width)
        return;
    line->len = width - 1;
    while (line->len && (line->ptr[line->len] & 0xc0) == 0x80)
        line->len--;
}

void progress_show(struct progress *progress, struct str path, uint64_t bytes, size_t index,
                   size_t count)
{
    progress->bytes += bytes;
    if (!progress->may_show || !is_long_work(progress))
        return;
    struct buf line = {0};
    buf_puts(&line, "Comparing ");
    if (count > 1)
        buf_printf(&line, "%zu of %zu: ", index + 1, count);
    escape_text(&line, str_basename(path));
    cut_to_terminal(&line);
    write_all(STDERR_FILENO, STR(ERASE_LINE));
    write_all(STDERR_FILENO, buf_str(&line));
    progress->shows = true;
    buf_release(&line);
}

void progress_erase(struct progress *progress)
{
    if (progress->shows)
        write_all(STDERR_FILENO, STR(ERASE_LINE));
    progress->shows = false;
}
