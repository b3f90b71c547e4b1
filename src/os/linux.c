#include "os/os.h"
#include "os/process.h"

#include <fcntl.h>
#include <limits.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/file.h"

unsigned os_cores(void)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (unsigned)CPU_COUNT(&allowed);
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (unsigned)online : 1;
}

void os_prefer_large_pages(void *block, size_t size)
{
    if (!block || size < 3 << 20)
        return;
    size_t into_page = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    madvise((char *)block - into_page, size + into_page, MADV_HUGEPAGE);
}

void os_prepare_heap(void)
{
#ifdef __GLIBC__
    enum {
        HEAP_BYTES = 24 << 20
    };
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    /* The advice stays with the addresses, which the allocator then hands out again. */
    void *heap = malloc(HEAP_BYTES);
    os_prefer_large_pages(heap, HEAP_BYTES);
    free(heap);
#endif
}

bool os_pipe(int ends[2])
{
    return pipe2(ends, O_CLOEXEC) == 0;
}

bool os_random(void *bytes, size_t count)
{
    return getentropy(bytes, count) == 0;
}

bool os_own_path(struct buf *path)
{
    ssize_t length = readlink("/proc/self/exe", buf_reserve(path, PATH_MAX), PATH_MAX);
    if (length <= 0 || length == PATH_MAX)
        return false;
    path->len += (size_t)length;
    return true;
}

static bool load_process_file(pid_t pid, const char *name, struct file_bytes *file)
{
    char path[64];
    struct error ignored;
    snprintf(path, sizeof path, "/proc/%ld/%s", (long)pid, name);
    return file_load(file, path, &ignored);
}

static bool parse_stat(struct str stat, struct process_info *info)
{
    enum {
        STATE_FIELD = 3,
        PARENT_FIELD = 4,
        START_TIME_FIELD = 22,
    };
    /* The second field is the program's name, which may hold spaces and parentheses. */
    size_t name_end = str_rfind_byte(stat, ')');
    if (name_end == STR_NOT_FOUND)
        return false;
    struct str rest = str_skip(stat, name_end + 2), field;
    uint64_t parent = 0;
    for (int number = STATE_FIELD; str_next(&rest, ' ', &field); number++) {
        if (number == PARENT_FIELD && str_to_u64(field, &parent))
            info->parent = (pid_t)parent;
        if (number == START_TIME_FIELD)
            return str_to_u64(field, &info->start_time);
    }
    return false;
}

bool os_process_info(pid_t pid, struct process_info *info)
{
    struct file_bytes stat = {0}, command_line = {0};
    *info = (struct process_info){0};
    bool known = load_process_file(pid, "stat", &stat) && parse_stat(stat.bytes, info) &&
                 load_process_file(pid, "cmdline", &command_line);
    if (known)
        buf_add(&info->command_line, command_line.bytes);
    file_release(&stat);
    file_release(&command_line);
    return known;
}

size_t os_process_children(pid_t pid, pid_t *children, size_t most)
{
    char name[40];
    struct file_bytes list = {0};
    snprintf(name, sizeof name, "task/%ld/children", (long)pid);
    load_process_file(pid, name, &list);
    size_t count = 0;
    uint64_t child;
    for (struct str rest = list.bytes, word; count < most && str_next(&rest, ' ', &word);)
        if (str_to_u64(word, &child))
            children[count++] = (pid_t)child;
    file_release(&list);
    return count;
}

bool os_process_is_redirected(pid_t pid)
{
    char path[64];
    struct stat status;
    snprintf(path, sizeof path, "/proc/%ld/fd/1", (long)pid);
    return stat(path, &status) == 0 && !S_ISCHR(status.st_mode);
}
