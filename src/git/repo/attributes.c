#include "git/repo/attributes.h"

#include "git/repo/ask.h"

#define CHECK_ATTR "-c", "core.fsmonitor=", "check-attr", "--all", "-z", "--stdin"

void git_attributes_load(struct git_attributes *attributes, const struct str *paths, size_t count)
{
    *attributes = (struct git_attributes){0};
    struct buf request = {0};
    for (size_t i = 0; i < count; i++) {
        buf_add(&request, paths[i]);
        buf_putc(&request, '\0');
    }
    /* Inside .git, git wants a work tree. Lent one, it falls back on the index's .gitattributes. */
    if (count &&
        git_run_with_input(GIT_ARGS(CHECK_ATTR), buf_str(&request), &attributes->text, NULL) != 0 &&
        !attributes->text.len)
        git_run_with_input(GIT_ARGS("--work-tree=.", CHECK_ATTR), buf_str(&request),
                           &attributes->text, NULL);
    buf_release(&request);

    struct str rest = buf_str(&attributes->text), path, name, value;
    while (str_cut(rest, '\0', &path, &rest) && str_cut(rest, '\0', &name, &rest) &&
           str_cut(rest, '\0', &value, &rest))
        VEC_PUSH(&attributes->entries, (struct attribute){path.ptr, name.ptr, value.ptr});
}

void git_attributes_release(struct git_attributes *attributes)
{
    VEC_RELEASE(&attributes->entries);
    buf_release(&attributes->text);
}

const char *git_attributes_get(const struct git_attributes *attributes, struct str path,
                               const char *name)
{
    for (size_t i = 0; i < attributes->entries.len; i++) {
        const struct attribute *entry = &attributes->entries.items[i];
        if (str_is(path, entry->path) && strcmp(entry->name, name) == 0)
            return entry->value;
    }
    return NULL;
}
