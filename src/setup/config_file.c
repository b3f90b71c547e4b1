#include "setup/config_file.h"

#include "git/repo/ask.h"

bool config_file_get(const char *file, const char *key, struct buf *values)
{
    return git_run(GIT_ARGS("config", "--file", file, "-z", "--get-all", key), values, NULL) == 0;
}

bool config_file_add(const char *file, const char *key, const char *value, struct error *error)
{
    return git_run(GIT_ARGS("config", "--file", file, "--add", key, value), NULL, error) == 0;
}

bool config_file_set(const char *file, const char *key, struct str values, struct error *error)
{
    enum {
        NO_SUCH_KEY = 5
    };
    struct str value;
    if (!str_next(&values, '\0', &value)) {
        int status = git_run(GIT_ARGS("config", "--file", file, "--unset-all", key), NULL, error);
        return status == 0 || status == NO_SUCH_KEY;
    }
    bool done = git_run(GIT_ARGS("config", "--file", file, "--replace-all", key, value.ptr), NULL,
                        error) == 0;
    while (done && str_next(&values, '\0', &value))
        done = config_file_add(file, key, value.ptr, error);
    return done;
}

bool config_stored_value(const char *key, const char *type, bool with_repository, struct buf *value)
{
    struct buf listing = {0};
    git_run(GIT_ARGS("config", "--show-scope", "-z", type, "--get-all", key), &listing, NULL);
    bool found = false;
    struct str rest = buf_str(&listing), scope, text;
    while (str_next(&rest, '\0', &scope) && str_next(&rest, '\0', &text)) {
        bool of_repository = str_is(scope, "local") || str_is(scope, "worktree");
        if (str_is(scope, "command") || (of_repository && !with_repository))
            continue;
        value->len = 0;
        buf_add(value, text);
        found = true;
    }
    buf_release(&listing);
    return found;
}
