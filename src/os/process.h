/* What the system tells about running programs. */
#ifndef WHL_OS_PROCESS_H
#define WHL_OS_PROCESS_H

#include <sys/types.h>

#include "base/buf.h"

/* Appends the absolute path of the running program. */
bool os_own_path(struct buf *path);

struct process_info {
    pid_t parent;
    uint64_t start_time; /* with the pid, it names the process for as long as the system is up */
    struct buf command_line; /* each argument followed by a NUL; the caller releases it */
};

/* Describes another process. On failure there is nothing to release. */
bool os_process_info(pid_t pid, struct process_info *info);

/* Lists up to `most` children of another process, and returns how many that were. */
size_t os_process_children(pid_t pid, pid_t *children, size_t most);

/* Whether the standard output of another process is known to be a file, a pipe or a socket. */
bool os_process_is_redirected(pid_t pid);

#endif
