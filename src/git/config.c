#include "git/config.h"

#include "git/run.h"

void git_config_load_during(struct git_config *config, void (*other_work)(void))
{
    struct git_job job;
    git_job_start(&job, GIT_ARGS("config", "--list", "-z"), false);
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

bool git_parse_bool(const char *text, bool *value)
{
    static const struct {
        const char *word;
        bool value;
    } words[] = {{"true", true}, {"yes", true},  {"on", true}, {"false", false},
                 {"no", false},  {"off", false}, {"", false}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (str_eq_nocase(str_from(text ? text : "true"), str_from(words[i].word))) {
            *value = words[i].value;
            return true;
        }
    }
    uint64_t number;
    if (!git_parse_size(text, &number))
        return false;
    *value = number != 0;
    return true;
}

bool git_parse_size(const char *text, uint64_t *value)
{
    struct str digits = str_from(text);
    if (!digits.len)
        return false;
    size_t unit = str_find_byte(STR("kmg"), ascii_lower(digits.ptr[digits.len - 1]));
    uint64_t factor = 1, number;
    if (unit != STR_NOT_FOUND) {
        factor <<= 10 * (unit + 1);
        digits.len--;
    }
    return str_to_u64(digits, &number) && !__builtin_mul_overflow(number, factor, value);
}
