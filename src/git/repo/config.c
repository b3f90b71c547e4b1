#include "git/repo/config.h"

#include <git2.h>

void git_config_query(struct git_config *config, const char *const *args, void (*other_work)(void))
{
    struct git_job job;
    git_job_start(&job, args, false);
    if (other_work)
        other_work();
    *config = (struct git_config){0};
    if (git_job_finish(&job, STR_NONE, &config->text) != 0)
        config->text.len = 0;
    buf_cstr(&config->text);
    for (size_t at = 0; at < config->text.len;) {
        char *key = config->text.ptr + at, *value = strchr(key, '\n');
        at += strlen(key) + 1;
        if (value)
            *value++ = '\0';
        VEC_PUSH(&config->entries, (struct config_entry){key, value});
    }
}

void git_config_release(struct git_config *config)
{
    VEC_RELEASE(&config->entries);
    buf_release(&config->text);
}

const struct config_entry *git_config_find(const struct git_config *config, const char *key)
{
    for (size_t i = config->entries.len; i > 0; i--)
        if (str_eq_nocase(str_from(config->entries.items[i - 1].key), str_from(key)))
            return &config->entries.items[i - 1];
    return NULL;
}

const char *git_config_string(const struct git_config *config, const char *key)
{
    const struct config_entry *entry = git_config_find(config, key);
    return entry ? entry->value : NULL;
}

bool git_config_flag(const struct git_config *config, const char *key, bool otherwise)
{
    const struct config_entry *entry = git_config_find(config, key);
    bool value;
    return entry && git_parse_bool(entry->value, &value) ? value : otherwise;
}

/* libgit2 must have started before it can refuse a value. */
bool git_parse_bool(const char *text, bool *value)
{
    int on;
    if (git_libgit2_init() < 0 || git_config_parse_bool(&on, text) != 0)
        return false;
    *value = on;
    return true;
}

bool git_parse_size(const char *text, uint64_t *value)
{
    int64_t number;
    if (git_libgit2_init() < 0 || git_config_parse_int64(&number, text) != 0 || number < 0)
        return false;
    *value = (uint64_t)number;
    return true;
}
