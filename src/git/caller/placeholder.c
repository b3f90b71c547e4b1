#include "git/caller/placeholder.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/digest.h"
#include "git/caller/scratch.h"

/* The word is a scratch file of this size, which no plan has. */
enum {
    AGREED_SIZE = 1
};

void placeholder_add_opening(struct buf *out, const struct git_caller *caller)
{
    buf_printf(out, "for the pager of git %ld-%" PRIu64 ": sha256 ", (long)caller->pid,
               caller->process.start_time);
}

void placeholder_add(struct buf *out, const struct git_caller *caller, struct str wheel)
{
    struct sha256 digest = sha256_of(wheel);
    placeholder_add_opening(out, caller);
    buf_add_hex(out, digest.bytes, sizeof digest.bytes);
    buf_puts(out, "; to see inside, use git --no-pager\n");
}

void placeholder_agree(const struct git_caller *caller)
{
    struct scratch file;
    if (scratch_open(&file, caller))
        scratch_close(&file, ftruncate(file.fd, AGREED_SIZE) != 0);
}

bool placeholder_is_agreed(const struct git_caller *caller)
{
    struct scratch file;
    struct stat status = {0};
    if (getenv("GIT_PAGER_IN_USE") && scratch_open(&file, caller))
        scratch_close(&file, fstat(file.fd, &status) == 0 && !status.st_size);
    return status.st_size == AGREED_SIZE;
}

void placeholder_forget(const struct git_caller *caller)
{
    struct scratch file;
    if (caller->found && scratch_open(&file, caller))
        scratch_close(&file, true);
}
