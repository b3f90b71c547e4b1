#include "git/repo/color.h"

#include <unistd.h>

enum color_choice git_color_choice(const struct git_config *config, const char *key)
{
    const struct config_entry *entry = git_config_find(config, key);
    if (!entry && strcmp(key, "color.diff") == 0)
        entry = git_config_find(config, "diff.color");
    if (!entry)
        entry = git_config_find(config, "color.ui");
    if (!entry)
        return COLOR_AUTO;
    struct str value = str_from(entry->value);
    bool on = true;
    if (str_eq_nocase(value, STR("always")))
        return COLOR_ALWAYS;
    if (str_eq_nocase(value, STR("never")) || (git_parse_bool(entry->value, &on) && !on))
        return COLOR_NEVER;
    return COLOR_AUTO;
}

bool git_color_suits(const struct git_config *config, int fd)
{
    const char *terminal = getenv("TERM"), *in_use = getenv("GIT_PAGER_IN_USE");
    if (str_from(getenv("NO_COLOR")).len || !terminal || strcmp(terminal, "dumb") == 0)
        return false;
    bool paging = false;
    if (in_use && fd == STDOUT_FILENO)
        git_parse_bool(in_use, &paging);
    return isatty(fd) || (paging && git_config_flag(config, "color.pager", true));
}

void git_colors_load(struct git_config *colors, const struct git_config *config, const char *key)
{
    *colors = (struct git_config){0};
    struct buf regex = {0};
    buf_printf(&regex, "^%s.", key);
    bool any = false;
    for (size_t i = 0; i < config->entries.len; i++)
        any |= str_starts(str_from(config->entries.items[i].key), str_skip(buf_str(&regex), 1));
    if (any)
        git_config_query(colors,
                         GIT_ARGS("config", "-z", "--type=color", "--get-regexp", buf_cstr(&regex)),
                         NULL);
    buf_release(&regex);
}
