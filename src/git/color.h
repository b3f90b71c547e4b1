/* Git's colour settings. */
#ifndef WHL_GIT_COLOR_H
#define WHL_GIT_COLOR_H

#include "git/config.h"

enum color_choice {
    COLOR_NEVER,
    COLOR_ALWAYS,
    COLOR_AUTO,
};

/* What color.diff, or else color.ui, asks for. */
enum color_choice git_color_choice(const struct git_config *config);

/* Whether "auto" means colour on `fd`: a terminal or git's pager, and not under NO_COLOR. */
bool git_color_suits(const struct git_config *config, int fd);

/* Appends the escape sequence for a value such as "bold red ul"; false if git would refuse it. */
bool git_color_parse(struct str value, struct buf *sequence);

#endif
