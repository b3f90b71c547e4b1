#include "os/os.h"
#include "os/process.h"

#include <fcntl.h>
#include <libproc.h>
#include <limits.h>
#include <mach-o/dyld.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <sys/sysctl.h>
#include <unistd.h>

#include "base/alloc.h"

unsigned os_cores(void)
{
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

/* The system takes neither of these two hints. */

void os_prefer_large_pages(void *block, size_t size)
{
    (void)block;
    (void)size;
}

void os_prepare_heap(void)
{
}

/* There is no pipe2, so a child that another thread starts meanwhile would inherit the ends. */
bool os_pipe(int ends[2])
{
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool os_random(void *bytes, size_t count)
{
    return getentropy(bytes, count) == 0;
}

bool os_own_path(struct buf *path)
{
    char started_as[PATH_MAX], real[PATH_MAX];
    uint32_t size = sizeof started_as;
    if (_NSGetExecutablePath(started_as, &size) != 0 || !realpath(started_as, real))
        return false;
    buf_puts(path, real);
    return true;
}

/* The kernel gives their count, the program's path, NULs, the arguments and the environment. */
static bool read_arguments(pid_t pid, struct buf *command_line)
{
    int request[] = {CTL_KERN, KERN_PROCARGS2, pid}, count = 0;
    size_t size = (size_t)sysconf(_SC_ARG_MAX);
    char *block = xmalloc(size);
    bool known =
        sysctl(request, COUNT_OF(request), block, &size, NULL, 0) == 0 && size > sizeof count;
    struct str rest = {block + sizeof count, known ? size - sizeof count : 0}, word;
    if (known)
        memcpy(&count, block, sizeof count);
    str_next(&rest, '\0', &word);
    while (str_eat(&rest, STR("\0")))
        continue;
    for (; count > 0 && str_next(&rest, '\0', &word); count--) {
        buf_add(command_line, word);
        buf_putc(command_line, '\0');
    }
    free(block);
    return known;
}

bool os_process_info(pid_t pid, struct process_info *info)
{
    struct proc_bsdinfo process;
    *info = (struct process_info){0};
    if (proc_pidinfo(pid, PROC_PIDTBSDINFO, 0, &process, sizeof process) != sizeof process)
        return false;
    info->parent = (pid_t)process.pbi_ppid;
    info->start_time = process.pbi_start_tvsec * 1000000 + process.pbi_start_tvusec;
    return read_arguments(pid, &info->command_line);
}

size_t os_process_children(pid_t pid, pid_t *children, size_t most)
{
    int bytes =
        proc_listpids(PROC_PPID_ONLY, (uint32_t)pid, children, (int)(most * sizeof *children));
    return bytes > 0 ? (size_t)bytes / sizeof *children : 0;
}

bool os_process_is_redirected(pid_t pid)
{
    /* The descriptors are listed in their order, so the first two hold standard output if it is
     * open. */
    struct proc_fdinfo open[2];
    struct vnode_fdinfo file;
    if (proc_pidinfo(pid, PROC_PIDLISTFDS, 0, open, sizeof open) != sizeof open)
        return false;
    const struct proc_fdinfo *output = &open[open[0].proc_fd != STDOUT_FILENO];
    if (output->proc_fd != STDOUT_FILENO)
        return false;
    return output->proc_fdtype != PROX_FDTYPE_VNODE ||
           (proc_pidfdinfo(pid, STDOUT_FILENO, PROC_PIDFDVNODEINFO, &file, sizeof file) ==
                sizeof file &&
            !S_ISCHR(file.pvi.vi_stat.vst_mode));
}
