/* What the commands that compare wheels share: settings, the output and the exit code. */
#ifndef WHL_CLI_SESSION_H
#define WHL_CLI_SESSION_H

#include "cli/options.h"
#include "compare/compare.h"
#include "git/attributes.h"
#include "git/config.h"
#include "render/render.h"

/* What config, attributes and flags come to. It borrows from its session. */
struct settings {
    struct compare_options compare;
    struct render_options render;
};

struct session {
    const struct arguments *arguments;
    struct git_config config;
    struct arguments configured; /* the config's options, as flags */
    struct globs member_globs;   /* the command sets these, if it takes any */
    struct out out;              /* standard output, or the file of -o */
    bool owns_output;
    bool color;
    const char *colors[COLOR_SLOT_COUNT];
    bool failed;      /* an input could not be read at all, or the output is incomplete */
    bool gate_closed; /* --exit-code or --fail-on has been met */
    struct arena arena;
};

/*
 * Reads the config, opens the output and decides on colour by git's rules. `arguments` must outlive
 * the session; a caller that knows better (the driver, the pager) puts flags of its own there. A
 * bad config value gets a warning on standard error and is ignored. False, after a message, only
 * when -o cannot be opened; then there is nothing to close.
 */
bool session_open(struct session *session, const struct arguments *arguments);

enum format session_format(const struct session *session);

/* The settings for the wheel at `path`. With NULL `attributes`, those for a whole document. */
struct settings session_settings(struct session *session, const struct git_attributes *attributes,
                                 struct str path);

/*
 * Takes note of a finished comparison for the exit code. For a format that has no place for
 * warnings, prints them on standard error.
 */
void session_judge(struct session *session, const struct wheel_report *report);

/* Flushes and closes the output, frees the session and returns the exit code that is due. */
int session_close(struct session *session);

#endif
