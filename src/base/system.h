/* All that only Linux offers. Elsewhere each function has a fallback or reports failure. */
#ifndef WHL_BASE_SYSTEM_H
#define WHL_BASE_SYSTEM_H

#include <sys/types.h>

#include "base/buf.h"

/* The cores that this process may use; at least one. */
unsigned system_cores(void);

/*
 * A run is short and touches most of its memory once, so page faults are much of its time. These
 * two ask for fewer: the allocator keeps what is freed, and the calling thread's heap, or a large
 * block, gets large pages. They are hints, and change no result.
 */
void system_prepare_heap(void);
void system_prefer_large_pages(void *block, size_t size);

/* Appends the absolute path of the running program. */
bool system_own_path(struct buf *path);

struct process_info {
    pid_t parent;
    uint64_t start_time; /* with the pid, it names the process for as long as the system is up */
    struct buf command_line; /* each argument followed by a NUL; the caller releases it */
};

/* Describes another process. On failure there is nothing to release. */
bool system_process_info(pid_t pid, struct process_info *info);

#endif
