#include "git/repo/work_tree.h"

#include <errno.h>
#include <unistd.h>

#include "base/alloc.h"
#include "git/repo/ask.h"

bool repository_find(bool *has_work_tree, struct error *error)
{
    struct buf answer = {0};
    bool found = git_ask(GIT_ARGS("rev-parse", "--is-inside-work-tree"), &answer, error);
    *has_work_tree = str_is(buf_str(&answer), "true");
    buf_release(&answer);
    return found;
}

/* `git --git-dir=PATH` hands on the path as it was typed. */
static void make_variables_absolute(void)
{
    static const char *const names[] = {"GIT_DIR", "GIT_WORK_TREE"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = getenv(names[i]);
        char *absolute = path ? realpath(path, NULL) : NULL;
        if (absolute)
            setenv(names[i], absolute, true);
        free(absolute);
    }
}

bool work_tree_enter(struct error *error)
{
    struct buf way = {0};
    bool entered = git_ask(GIT_ARGS("rev-parse", "--show-cdup"), &way, error);
    if (entered && way.len) {
        make_variables_absolute();
        entered = chdir(buf_cstr(&way)) == 0 ||
                  FAIL(error, "cannot go to the top of the work tree: %s", strerror(errno));
    }
    buf_release(&way);
    return entered;
}
