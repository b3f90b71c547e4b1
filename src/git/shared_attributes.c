/* No option makes git pass over info/attributes, so it is lent an empty repository instead. */
#include "git/shared_attributes.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/out.h"

static const struct {
    const char *name;
    const char *text; /* NULL for a folder */
} skeleton[] = {
    {"HEAD", "ref: refs/heads/main\n"},
    {"config", "[core]\nattributesFile = /dev/null\n"},
    {"objects", NULL},
    {"refs", NULL},
};

static bool create(int folder, const char *name, const char *text)
{
    if (!text)
        return mkdirat(folder, name, 0700) == 0;
    int fd = openat(folder, name, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    if (fd < 0)
        return false;
    bool written = write_all(fd, str_from(text)) == 0;
    return close(fd) == 0 && written;
}

/* NULL stands for unset. The caller frees the former value. */
static char *swap_variable(const char *name, const char *value)
{
    char *former = getenv(name) ? str_dup(str_from(getenv(name))) : NULL;
    if (value)
        setenv(name, value, true);
    else
        unsetenv(name);
    return former;
}

static void load_in(const char *git_dir, struct git_attributes *attributes, const struct str *paths,
                    size_t count)
{
    const char *const settings[][2] = {
        {"GIT_DIR", git_dir}, {"GIT_WORK_TREE", "."}, {"GIT_COMMON_DIR"}, {"GIT_INDEX_FILE"}};
    char *former[COUNT_OF(settings)];
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        former[i] = swap_variable(settings[i][0], settings[i][1]);
    git_attributes_load(attributes, paths, count);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        free(swap_variable(settings[i][0], former[i]));
        free(former[i]);
    }
}

void git_shared_attributes_load(struct git_attributes *attributes, const struct str *paths,
                                size_t count)
{
    *attributes = (struct git_attributes){0};
    struct buf path = {0};
    const char *temporary = getenv("TMPDIR");
    buf_printf(&path, "%s/git-whl-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    buf_cstr(&path);
    int folder = mkdtemp(path.ptr) ? open(path.ptr, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder >= 0) {
        bool ready = true;
        for (size_t i = 0; i < COUNT_OF(skeleton); i++)
            ready = ready && create(folder, skeleton[i].name, skeleton[i].text);
        if (ready)
            load_in(path.ptr, attributes, paths, count);
        for (size_t i = 0; i < COUNT_OF(skeleton); i++)
            unlinkat(folder, skeleton[i].name, skeleton[i].text ? 0 : AT_REMOVEDIR);
        close(folder);
        rmdir(path.ptr);
    }
    buf_release(&path);
}
