#include "git/repo/submodule.h"

#include <fcntl.h>
#include <unistd.h>

#include "git/paths.h"
#include "git/repo/objects.h"

struct variable {
    const char *name, *value;
};

/* Takes away what ties git to the outer repository. As in git, `git -c` reaches the inner one. */
static void unset_variables(struct submodule_visit *visit)
{
    struct buf names = {0};
    git_run(GIT_ARGS("rev-parse", "--local-env-vars"), &names, NULL);
    for (struct str rest = buf_str(&names), line; str_next(&rest, '\n', &line);) {
        const char *name = arena_str(&visit->arena, line).ptr, *value = getenv(name);
        if (!value || str_starts(line, STR("GIT_CONFIG_")))
            continue;
        VEC_PUSH(&visit->variables,
                 (struct variable){name, arena_str(&visit->arena, str_from(value)).ptr});
        unsetenv(name);
    }
    buf_release(&names);
}

bool submodule_enter(struct submodule_visit *visit, struct str path)
{
    *visit = (struct submodule_visit){-1};
    if (path_is_inside(path) &&
        access(arena_printf(&visit->arena, "%s/.git", path.ptr).ptr, F_OK) == 0)
        visit->folder = open(".", O_RDONLY | O_CLOEXEC);
    if (visit->folder < 0 || chdir(path.ptr) != 0) {
        if (visit->folder >= 0)
            close(visit->folder);
        arena_release(&visit->arena);
        return false;
    }
    git_blobs_close();
    unset_variables(visit);
    return true;
}

void submodule_leave(struct submodule_visit *visit)
{
    git_blobs_close();
    if (fchdir(visit->folder) != 0)
        fatal("cannot go back from a submodule");
    close(visit->folder);
    for (size_t i = 0; i < visit->variables.len; i++)
        setenv(visit->variables.items[i].name, visit->variables.items[i].value, true);
    VEC_RELEASE(&visit->variables);
    arena_release(&visit->arena);
}
