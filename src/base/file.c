#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/out.h"

bool file_load_fd(struct file_bytes *file, int fd, struct error *error)
{
    *file = (struct file_bytes){.bytes = STR("")};
    struct stat status;
    if (fstat(fd, &status) != 0)
        return FAIL(error, "%s", strerror(errno));
    if (S_ISREG(status.st_mode) && status.st_size > 0) {
        size_t size = (size_t)status.st_size;
        if ((off_t)size != status.st_size)
            return FAIL(error, "%s", strerror(EFBIG));
        void *mapping = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
        if (mapping != MAP_FAILED) {
            *file = (struct file_bytes){.bytes = {mapping, size}, .mapping = mapping};
            return true;
        }
        if (errno == ENOMEM)
            return FAIL(error, "%s", strerror(errno));
    }
    struct buf copy = {0};
    int failure = read_all(fd, &copy);
    if (failure) {
        buf_release(&copy);
        return FAIL(error, "%s", strerror(failure));
    }
    file_adopt(file, &copy);
    return true;
}

bool file_load(struct file_bytes *file, const char *path, struct error *error)
{
    *file = (struct file_bytes){0};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return FAIL(error, "%s", strerror(errno));
    bool loaded = file_load_fd(file, fd, error);
    close(fd);
    return loaded;
}

void file_adopt(struct file_bytes *file, struct buf *buf)
{
    *file = (struct file_bytes){.bytes = buf_str(buf), .copy = *buf};
    *buf = (struct buf){0};
}

void file_forget_pages(struct str mapped)
{
    madvise((void *)mapped.ptr, mapped.len, MADV_DONTNEED);
}

void file_release(struct file_bytes *file)
{
    if (file->mapping)
        munmap(file->mapping, file->bytes.len);
    buf_release(&file->copy);
    *file = (struct file_bytes){0};
}
