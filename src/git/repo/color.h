/* Git's colour settings. */
#ifndef WHL_GIT_REPO_COLOR_H
#define WHL_GIT_REPO_COLOR_H

#include "git/repo/config.h"

enum color_choice {
    COLOR_NEVER,
    COLOR_ALWAYS,
    COLOR_AUTO,
};

/* What `key`, as in "color.diff", or else color.ui asks for. */
enum color_choice git_color_choice(const struct git_config *config, const char *key);

/* Whether "auto" means colour on `fd`: a terminal or git's pager, and not under NO_COLOR. */
bool git_color_suits(const struct git_config *config, int fd);

/* The entries below `key`, with escape sequences for values. Git is asked only if there is one. */
void git_colors_load(struct git_config *colors, const struct git_config *config, const char *key);

#endif
