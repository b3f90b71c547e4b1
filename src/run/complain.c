#include "run/complain.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/out.h"
#include "render/escape.h"

/* Made ahead of time, because nothing can be allocated when it is needed. */
static char current_wheel[1024] = "a wheel";
static bool speaking_to_git;

int complain(const char *format, ...)
{
    struct buf message = {0}, line = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    buf_puts(&line, "git-whl: ");
    escape_text(&line, buf_str(&message));
    buf_putc(&line, '\n');
    write_all(STDERR_FILENO, buf_str(&line));
    buf_release(&message);
    buf_release(&line);
    return EXIT_TROUBLE;
}

void complain_about(struct str path)
{
    struct buf escaped = {0};
    escape_text(&escaped, path);
    struct str kept = str_head(buf_str(&escaped), sizeof current_wheel - 1);
    memcpy(current_wheel, kept.ptr, kept.len);
    current_wheel[kept.len] = '\0';
    buf_release(&escaped);
}

static void say(int fd, const char *const *pieces)
{
    for (; *pieces; pieces++)
        write_all(fd, str_from(*pieces));
}

static void last_words(const char *reason)
{
    static atomic_flag spoken = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&spoken))
        pause();
    const char *path = current_wheel;
    if (!speaking_to_git) {
        say(STDERR_FILENO,
            (const char *const[]){"git-whl: ", path, ": not compared: ", reason, "\n", NULL});
        _exit(EXIT_TROUBLE);
    }
    say(STDOUT_FILENO,
        (const char *const[]){"\ndiff --git a/", path, " b/", path, "\n--- a/", path, "\n+++ b/",
                              path, "\n@@ -1 +1 @@\n warning  not compared  ", path, ": ", reason,
                              "\n", NULL});
    _exit(0);
}

static void on_bus_error(int signal_number)
{
    (void)signal_number;
    last_words("the file changed while it was being read");
}

void complain_on_fatal(bool for_git)
{
    speaking_to_git = for_git;
    fatal_set_handler(last_words);
    sigaction(SIGBUS, &(struct sigaction){.sa_handler = on_bus_error}, NULL);
}
