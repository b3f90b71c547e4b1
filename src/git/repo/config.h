/* Git's configuration as git itself resolves it, with includes and `git -c`, read in one call. */
#ifndef WHL_GIT_REPO_CONFIG_H
#define WHL_GIT_REPO_CONFIG_H

#include "base/alloc.h"
#include "git/repo/ask.h"

struct config_entry {
    const char *key;   /* section and name in lower case */
    const char *value; /* NULL for a key with no "=", which means true */
};

/* Zeroed, it is empty. The entries are in git's order, so a later one wins. */
struct git_config {
    VEC(struct config_entry) entries;
    struct buf text;
};

/*
 * The entries that a `git config -z` lists. Where git cannot be run, or refuses, the result is
 * empty. `other_work`, unless NULL, runs while git does.
 */
void git_config_query(struct git_config *config, const char *const *args, void (*other_work)(void));

static inline void git_config_load(struct git_config *config, void (*other_work)(void))
{
    git_config_query(config, GIT_ARGS("config", "--list", "-z"), other_work);
}

void git_config_release(struct git_config *config);

/* The last entry for `key`, in any letter case; or NULL. */
const struct config_entry *git_config_find(const struct git_config *config, const char *key);

/* Its value, or NULL. */
const char *git_config_string(const struct git_config *config, const char *key);

/* Its value as a boolean; `otherwise` if it is unset or no boolean. */
bool git_config_flag(const struct git_config *config, const char *key, bool otherwise);

/* Git's spellings of a boolean, and of a number that may end in k, m or g. */
bool git_parse_bool(const char *text, bool *value);
bool git_parse_size(const char *text, uint64_t *value);

#endif
