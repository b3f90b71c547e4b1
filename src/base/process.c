#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "os/os.h"

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

static struct str variable_name(const char *setting)
{
    return (struct str){setting, strcspn(setting, "=")};
}

/* The caller frees the array; the strings are borrowed. */
static const char **changed_environment(const char *const *changes)
{
    VEC(const char *) result = {0};
    for (char **setting = environ; *setting; setting++) {
        const char *const *change = changes;
        while (change && *change && !str_eq(variable_name(*change), variable_name(*setting)))
            change++;
        if (!change || !*change)
            VEC_PUSH(&result, *setting);
    }
    for (; changes && *changes; changes++)
        if (strchr(*changes, '='))
            VEC_PUSH(&result, *changes);
    VEC_PUSH(&result, NULL);
    return result.items;
}

static void close_fd(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

static void close_pipes(struct process *process)
{
    close_fd(&process->input_fd);
    close_fd(&process->output_fd);
    close_fd(&process->errors_fd);
}

/* Arranges the child's descriptor `fd`. Returns 0 or errno. */
static int connect_stream(posix_spawn_file_actions_t *actions, enum stream stream, int fd,
                          int *ours, int *theirs)
{
    if (stream == STREAM_INHERIT)
        return 0;
    if (stream == STREAM_NULL)
        return posix_spawn_file_actions_addopen(actions, fd, "/dev/null", O_RDWR, 0);
    int ends[2];
    if (!os_pipe(ends))
        return errno;
    *ours = ends[fd == STDIN_FILENO];
    *theirs = ends[fd != STDIN_FILENO];
    return posix_spawn_file_actions_adddup2(actions, *theirs, fd);
}

static int spawn(struct process *process, const posix_spawn_file_actions_t *actions)
{
    sigset_t defaults;
    sigemptyset(&defaults);
    sigaddset(&defaults, SIGPIPE);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &defaults);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    const char **environment = changed_environment(process->env);
    int failure = posix_spawnp(&process->pid, process->argv[0], actions, &attributes,
                               (char *const *)process->argv, (char *const *)environment);
    free(environment);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

bool process_start(struct process *process, struct error *error)
{
    const enum stream streams[] = {process->input, process->output, process->errors};
    int *ours[] = {&process->input_fd, &process->output_fd, &process->errors_fd};
    int theirs[] = {-1, -1, -1};
    process->input_fd = process->output_fd = process->errors_fd = -1;

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int failure = 0;
    for (int fd = 0; fd < 3 && !failure; fd++)
        failure = connect_stream(&actions, streams[fd], fd, ours[fd], &theirs[fd]);
    if (!failure)
        failure = spawn(process, &actions);
    posix_spawn_file_actions_destroy(&actions);
    for (int fd = 0; fd < 3; fd++)
        close_fd(&theirs[fd]);
    if (!failure)
        return true;
    close_pipes(process);
    return FAIL(error, "cannot run %s: %s", process->argv[0], strerror(failure));
}

int process_finish(struct process *process)
{
    close_pipes(process);
    int status;
    while (waitpid(process->pid, &status, 0) < 0)
        if (errno != EINTR)
            return 127;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void process_stop(struct process *process)
{
    kill(process->pid, SIGTERM);
    process_finish(process);
}

bool read_piece(int fd, struct buf *buffer, struct str *unread)
{
    if (unread->len && unread->ptr != buffer->ptr)
        memmove(buffer->ptr, unread->ptr, unread->len);
    buffer->len = unread->len;
    char *room = buf_reserve(buffer, 64 << 10);
    ssize_t got;
    do
        got = read(fd, room, buffer->cap - buffer->len);
    while (got < 0 && errno == EINTR);
    buffer->len += got > 0 ? (size_t)got : 0;
    *unread = buf_str(buffer);
    return got > 0;
}

static void read_some(int *fd, struct buf *into)
{
    struct str all = buf_str(into);
    if (!read_piece(*fd, into, &all))
        close_fd(fd);
}

/* No more than PIPE_BUF, which a pipe that is ready takes without blocking. */
static void write_some(int *fd, struct str *rest)
{
    ssize_t written = write(*fd, rest->ptr, min_size(rest->len, PIPE_BUF));
    if (written >= 0)
        *rest = str_skip(*rest, (size_t)written);
    else if (errno != EINTR)
        close_fd(fd);
}

int process_communicate(struct process *process, struct str input, struct buf *output,
                        struct buf *errors)
{
    for (;;) {
        if (!input.len)
            close_fd(&process->input_fd);
        if (process->input_fd < 0 && process->output_fd < 0 && process->errors_fd < 0)
            break;
        struct pollfd ready[] = {
            {.fd = process->input_fd, .events = POLLOUT},
            {.fd = process->output_fd, .events = POLLIN},
            {.fd = process->errors_fd, .events = POLLIN},
        };
        if (poll(ready, COUNT_OF(ready), -1) < 0 && errno != EINTR)
            break;
        if (ready[0].revents)
            write_some(&process->input_fd, &input);
        if (ready[1].revents)
            read_some(&process->output_fd, output);
        if (ready[2].revents)
            read_some(&process->errors_fd, errors);
    }
    return process_finish(process);
}
