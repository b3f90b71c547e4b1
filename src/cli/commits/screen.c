#include "cli/commits/screen.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include "git/color.h"
#include "render/escape.h"

#define ERASE_LINE "\r\033[K"

enum {
    LONG_WORK_BYTES = 16 << 20,
    LONG_WORK_MILLISECONDS = 500,
};

static bool color_is_forced(const struct session *session)
{
    const struct flag *flag = arguments_find(session->arguments, OPTION_COLOR);
    return (flag ? flag->number : git_color_choice(&session->config)) == COLOR_ALWAYS;
}

void screen_open(struct screen *screen, struct session *session)
{
    struct str terminal = str_from(getenv("TERM"));
    *screen = (struct screen){
        .session = session,
        .may_show_progress = isatty(STDERR_FILENO) && terminal.len && !str_is(terminal, "dumb") &&
                             !getenv("GIT_PAGER_IN_USE"),
        /* Where pager.whl names a pager, git has started it, and our output is no terminal. */
        .wants_pager = !session->owns_output && isatty(STDOUT_FILENO),
    };
    clock_gettime(CLOCK_MONOTONIC, &screen->start);
    if (screen->wants_pager && !git_config_flag(&session->config, "color.pager", true))
        session->color = color_is_forced(session);
}

static bool is_long_work(const struct screen *screen)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    int64_t elapsed = (int64_t)(now.tv_sec - screen->start.tv_sec) * 1000 +
                      (now.tv_nsec - screen->start.tv_nsec) / 1000000;
    return screen->bytes >= LONG_WORK_BYTES || elapsed >= LONG_WORK_MILLISECONDS;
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

void screen_progress(struct screen *screen, struct str path, uint64_t bytes, size_t index,
                     size_t count)
{
    screen->bytes += bytes;
    if (!screen->may_show_progress || !is_long_work(screen))
        return;
    struct buf line = {0};
    buf_puts(&line, "Comparing ");
    if (count > 1)
        buf_printf(&line, "%zu of %zu: ", index + 1, count);
    escape_text(&line, str_basename(path));
    cut_to_terminal(&line);
    write_all(STDERR_FILENO, STR(ERASE_LINE));
    write_all(STDERR_FILENO, buf_str(&line));
    screen->shows_progress = true;
    buf_release(&line);
}

void screen_erase_progress(struct screen *screen)
{
    if (screen->shows_progress)
        write_all(STDERR_FILENO, STR(ERASE_LINE));
    screen->shows_progress = false;
}

void screen_begin_output(struct screen *screen)
{
    screen_erase_progress(screen);
    if (screen->wants_pager && user_pager_start(&screen->pager, &screen->session->config, "whl"))
        screen->may_show_progress = false;
    screen->wants_pager = false;
}

bool screen_has_reader(const struct screen *screen)
{
    return !screen->session->out.error && !(screen->pager.running && user_pager_has_quit());
}

void screen_close(struct screen *screen)
{
    screen_erase_progress(screen);
    out_flush(&screen->session->out);
    user_pager_finish(&screen->pager);
}
