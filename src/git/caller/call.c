#include "git/caller/call.h"

enum {
    PATH,
    OLD_SIDE,
    NEW_SIDE = OLD_SIDE + 3,
    NEW_PATH = NEW_SIDE + 3,
    HEADER,
};

/* `words` are the file, the id and the mode. */
static bool parse_side(const char *const *words, const char *path, struct git_file *file)
{
    *file = (struct git_file){0, str_from(path), str_from(words[1])};
    if (strcmp(words[2], ".") != 0)
        return git_mode_parse(str_from(words[2]), &file->mode) && file->mode;
    *file = (struct git_file){0};
    return true;
}

/* Under --no-index, git passes a side that is named "-" as if it were absent. */
static void restore_standard_input(struct git_file *side, const char *path, const char **file)
{
    if (!side->mode && strcmp(path, "-") == 0) {
        *side = (struct git_file){GIT_MODE_FILE, STR("-"), STR("0")};
        *file = NULL;
    }
}

static uint64_t number_from_environment(const char *name)
{
    uint64_t number;
    return str_to_u64(str_from(getenv(name)), &number) ? number : 0;
}

bool driver_call_parse(struct driver_call *call, const char *const *words, size_t count)
{
    if (count < NEW_PATH || count > HEADER + 1)
        return false;
    const char *new_path = words[count > NEW_PATH ? NEW_PATH : PATH];
    const char *header = count > HEADER ? words[HEADER] : "";
    *call = (struct driver_call){
        .change.copied = strstr(header, "\ncopy from "),
        .old_file = words[OLD_SIDE],
        .new_file = words[NEW_SIDE],
        .header = header,
        .chosen_by_user = count > NEW_PATH && !strstr(header, "similarity index "),
        .number = number_from_environment("GIT_DIFF_PATH_COUNTER"),
        .files = number_from_environment("GIT_DIFF_PATH_TOTAL"),
    };
    struct wheel_change *change = &call->change;
    if (!parse_side(words + OLD_SIDE, words[PATH], &change->old) ||
        !parse_side(words + NEW_SIDE, new_path, &change->new))
        return false;
    if (count > NEW_PATH) {
        restore_standard_input(&change->old, words[PATH], &call->old_file);
        restore_standard_input(&change->new, new_path, &call->new_file);
    }
    return change->old.mode || change->new.mode;
}
