#include "cli/occasion.h"

static void inherit(struct arguments *arguments, enum option_id id, const char *value)
{
    struct flag flag;
    struct error ignored;
    if (value && option_parse_value(id, value, &flag, &ignored))
        VEC_PUSH(&arguments->flags, flag);
}

void inherit_flags(struct arguments *arguments, const struct git_command *git, const char *color)
{
    arguments->from_git = true;
    inherit(arguments, OPTION_CONTEXT, git->context);
    inherit(arguments, OPTION_IGNORE_WHITESPACE, git->ignore_whitespace ? "true" : NULL);
    inherit(arguments, OPTION_COLOR, color && !*color ? "always" : color);
}

struct git_file occasion_full_file(const struct occasion *occasion, struct git_file file,
                                   struct arena *arena)
{
    if (file.mode)
        file.path = git_caller_full_path(occasion->caller, occasion->config, file.path, arena);
    return file;
}

void occasion_load(const struct occasion *occasion, struct loaded_wheel *wheel,
                   const struct git_file *file)
{
    struct arena arena = {0};
    struct git_file full = occasion_full_file(occasion, *file, &arena);
    loaded_wheel_from_git(wheel, &full);
    wheel->input.path = file->path;
    arena_release(&arena);
}
