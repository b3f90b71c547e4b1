#include "git/caller/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static int open_private_folder(const char *path)
{
    mkdir(path, 0700);
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    if (fd < 0 ||
        (fstat(fd, &status) == 0 && status.st_uid == geteuid() && !(status.st_mode & 077)))
        return fd;
    close(fd);
    errno = EPERM;
    return -1;
}

/* Whether the name is that of a file of ours, and its git has ended. */
static bool is_abandoned(const char *name)
{
    struct str pid_text, time_text;
    uint64_t pid, start_time;
    if (!str_cut(str_from(name), '-', &pid_text, &time_text) || !str_to_u64(pid_text, &pid) ||
        !str_to_u64(time_text, &start_time) || pid > INT_MAX)
        return false;
    struct process_info process;
    if (!os_process_info((pid_t)pid, &process))
        return true;
    buf_release(&process.command_line);
    return process.start_time != start_time;
}

static void sweep(int folder_fd)
{
    int fd = openat(folder_fd, ".", O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    if (!folder) {
        if (fd >= 0)
            close(fd);
        return;
    }
    for (struct dirent *entry; (entry = readdir(folder));)
        if (is_abandoned(entry->d_name))
            unlinkat(folder_fd, entry->d_name, 0);
    closedir(folder);
}

/* Returns 0 or errno. */
static int open_file(struct scratch *scratch)
{
    scratch->folder_fd = open_private_folder(buf_cstr(&scratch->folder));
    if (scratch->folder_fd < 0)
        return errno;
    int flags = O_RDWR | O_NOFOLLOW | O_CLOEXEC;
    scratch->fd = openat(scratch->folder_fd, scratch->name, flags);
    if (scratch->fd < 0 && errno == ENOENT) {
        sweep(scratch->folder_fd);
        scratch->fd = openat(scratch->folder_fd, scratch->name, flags | O_CREAT | O_EXCL, 0600);
    }
    if (scratch->fd >= 0)
        return 0;
    int failure = errno;
    close(scratch->folder_fd);
    return failure;
}

static bool open_under(struct scratch *scratch, const char *parent)
{
    scratch->folder.len = 0;
    buf_printf(&scratch->folder, "%s/git-whl-%lu", parent, (unsigned long)geteuid());
    /* Another git-whl may remove the empty folder just as we enter it. */
    int failure = ENOENT;
    for (int tries = 0; tries < 4 && failure == ENOENT; tries++)
        failure = open_file(scratch);
    return !failure;
}

const char *scratch_parent(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool scratch_open(struct scratch *scratch, const struct git_caller *caller)
{
    *scratch = (struct scratch){0};
    snprintf(scratch->name, sizeof scratch->name, "%ld-%" PRIu64, (long)caller->pid,
             caller->process.start_time);
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    if (open_under(scratch, scratch_parent()) ||
        (runtime && *runtime && open_under(scratch, runtime)))
        return true;
    buf_release(&scratch->folder);
    return false;
}

void scratch_close(struct scratch *scratch, bool remove)
{
    if (remove) {
        unlinkat(scratch->folder_fd, scratch->name, 0);
        rmdir(buf_cstr(&scratch->folder));
    }
    close(scratch->fd);
    close(scratch->folder_fd);
    buf_release(&scratch->folder);
}
