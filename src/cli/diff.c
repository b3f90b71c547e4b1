/* git whl diff OLD NEW */
#include <sys/stat.h>

#include "cli/commands.h"
#include "cli/complain.h"
#include "cli/load.h"
#include "git/blob.h"

/* A file of that name wins over REV:PATH, as a name may hold a colon. */
static bool names_revision(const char *side)
{
    struct stat status;
    return strchr(side, ':') && stat(side, &status) != 0;
}

static bool load_side(struct loaded_wheel *wheel, const char *side)
{
    if (strcmp(side, "/dev/null") == 0)
        return true;
    struct error error;
    bool loaded = names_revision(side) ? git_revision_load(&wheel->content, side, &error)
                                       : file_load(&wheel->content, side, &error);
    if (!loaded) {
        complain("cannot read %s: %s", side, error.text);
        return false;
    }
    wheel->input =
        wheel_input_from_bytes(str_from(side), wheel->content.bytes, GIT_MODE_FILE, &wheel->arena);
    return true;
}

/* Attributes go by the path alone. */
static struct str path_in_repository(struct str side)
{
    size_t colon = str_rfind_byte(side, ':');
    return names_revision(side.ptr) ? str_skip(side, colon + 1) : side;
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat x, y;
    return stat(a, &x) == 0 && stat(b, &y) == 0 && S_ISREG(x.st_mode) && x.st_dev == y.st_dev &&
           x.st_ino == y.st_ino;
}

static int print_difference(const struct arguments *arguments, const struct wheel_input *old,
                            const struct wheel_input *new)
{
    struct session session;
    if (!session_open(&session, arguments))
        return EXIT_TROUBLE;
    session.member_globs =
        (struct globs){arguments->after_dashes.items, arguments->after_dashes.len};

    struct str path = path_in_repository(new->present ? new->path : old->path);
    struct git_attributes attributes = {0};
    complain_about(path);
    /* Only a repository's own config has this key, and outside one there is no git to wait for. */
    if (git_config_find(&session.config, "core.repositoryformatversion"))
        git_attributes_load(&attributes, &path, 1);
    struct settings settings = session_settings(&session, &attributes, path);

    struct wheel_report wheel;
    compare_wheels(&wheel, old, new, &settings.compare);
    render_report(&session.out, &(struct report){.wheels = &wheel, .wheel_count = 1},
                  &settings.render);
    session_judge(&session, &wheel);
    session.failed |= wheel.status == WHEEL_UNREADABLE;
    wheel_report_release(&wheel);
    git_attributes_release(&attributes);
    return session_close(&session);
}

int command_diff(const struct arguments *arguments)
{
    if (arguments->operands.len != 2)
        return complain("diff needs two wheels, OLD and NEW; see 'git whl diff --help'");
    const struct flag *output = arguments_find(arguments, OPTION_OUTPUT);
    for (size_t i = 0; output && i < arguments->operands.len; i++)
        if (is_same_file(output->text, arguments->operands.items[i]))
            return complain("will not write over %s, which is being compared", output->text);

    struct loaded_wheel old = {0}, new = {0};
    int status = EXIT_TROUBLE;
    if (load_side(&old, arguments->operands.items[0]) &&
        load_side(&new, arguments->operands.items[1]))
        status = old.input.present || new.input.present
                     ? print_difference(arguments, &old.input, &new.input)
                     : complain("both sides are /dev/null");
    loaded_wheel_release(&old);
    loaded_wheel_release(&new);
    return status;
}
