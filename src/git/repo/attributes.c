#include "git/repo/attributes.h"

#define CHECK_ATTR "-c", "core.fsmonitor=", "check-attr", "-z", "--stdin"

static void parse_answer(struct git_attributes *attributes)
{
    struct str rest = buf_str(&attributes->text), path, name, value;
    while (str_cut(rest, '\0', &path, &rest) && str_cut(rest, '\0', &name, &rest) &&
           str_cut(rest, '\0', &value, &rest)) {
        if (str_is(value, "unspecified"))
            continue;
        map_put(&attributes->first, path, attributes->entries.len);
        VEC_PUSH(&attributes->entries, (struct attribute){path.ptr, name.ptr, value.ptr});
    }
}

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
        git_run_with_input(GIT_ARGS(CHECK_ATTR, "--all"), buf_str(&request), &attributes->text,
                           NULL) != 0 &&
        !attributes->text.len)
        git_run_with_input(GIT_ARGS("--work-tree=.", CHECK_ATTR, "--all"), buf_str(&request),
                           &attributes->text, NULL);
    buf_release(&request);
    parse_answer(attributes);
}

/* With names in place of --all, an answer has a known length. */
static void start_reader(struct attribute_reader *reader)
{
    VEC(const char *) args = {0};
    for (const char *const *arg = GIT_ARGS(CHECK_ATTR); *arg; arg++)
        VEC_PUSH(&args, *arg);
    for (size_t i = 0; i < reader->names.len; i++)
        VEC_PUSH(&args, reader->names.items[i]);
    VEC_PUSH(&args, NULL);
    git_session_start(&reader->git, args.items, STREAM_NULL);
    VEC_RELEASE(&args);
}

void git_attributes_ask(struct attribute_reader *reader, struct git_attributes *attributes,
                        const struct str *paths, size_t count)
{
    *attributes = (struct git_attributes){0};
    if (count && !reader->git.started)
        start_reader(reader);
    for (size_t i = 0; i < count; i++) {
        git_session_send(&reader->git, paths[i]);
        git_session_send(&reader->git, STR("\0"));
        struct str field;
        for (size_t left = 3 * reader->names.len;
             left && git_session_take(&reader->git, '\0', &field); left--)
            buf_add(&attributes->text, (struct str){field.ptr, field.len + 1});
    }
    parse_answer(attributes);
    if (reader->git.ended) {
        git_attributes_release(attributes);
        git_attributes_load(attributes, paths, count);
    }
}

void attribute_reader_release(struct attribute_reader *reader)
{
    git_session_finish(&reader->git);
    VEC_RELEASE(&reader->names);
}

void git_attributes_release(struct git_attributes *attributes)
{
    VEC_RELEASE(&attributes->entries);
    map_release(&attributes->first);
    buf_release(&attributes->text);
}

const char *git_attributes_get(const struct git_attributes *attributes, struct str path,
                               const char *name)
{
    const size_t *first = map_get(&attributes->first, path);
    const struct attribute *entries = attributes->entries.items;
    for (size_t i = first ? *first : SIZE_MAX;
         i < attributes->entries.len && str_is(path, entries[i].path); i++)
        if (strcmp(entries[i].name, name) == 0)
            return entries[i].value;
    return NULL;
}
