/* Git's attributes of paths, as git itself resolves them. */
#ifndef WHL_GIT_REPO_ATTRIBUTES_H
#define WHL_GIT_REPO_ATTRIBUTES_H

#include "base/alloc.h"
#include "base/map.h"
#include "git/repo/session.h"

struct attribute {
    const char *path;
    const char *name;
    const char *value; /* "set" for `name`, "unset" for `-name`, or what follows the "=" */
};

/* Zeroed, it is empty. */
struct git_attributes {
    VEC(struct attribute) entries;
    struct map first; /* of each path's entries, which follow each other */
    struct buf text;
};

/*
 * Every attribute of the paths, which are relative to the current folder, in one call of git.
 * Outside a repository the result is empty.
 */
void git_attributes_load(struct git_attributes *attributes, const struct str *paths, size_t count);
void git_attributes_release(struct git_attributes *attributes);

/* One git for many questions about the same few attributes. Fill `names` and zero the rest. */
struct attribute_reader {
    VEC(const char *) names;
    struct git_session git;
};

/* As git_attributes_load, in the folder of the first call. Other attributes may be left out. */
void git_attributes_ask(struct attribute_reader *reader, struct git_attributes *attributes,
                        const struct str *paths, size_t count);
void attribute_reader_release(struct attribute_reader *reader);

/* The value, or NULL if the attribute is unspecified. */
const char *git_attributes_get(const struct git_attributes *attributes, struct str path,
                               const char *name);

#endif
