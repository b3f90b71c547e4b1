/* One run of a command that compares wheels: its settings, its output and its exit code. */
#ifndef WHL_RUN_RUN_H
#define WHL_RUN_RUN_H

#include "compare/compare.h"
#include "git/repo/attributes.h"
#include "git/repo/config.h"
#include "render/render.h"
#include "render/text/text.h"
#include "run/options.h"
#include "run/progress.h"

/* What config, attributes and flags come to. It borrows from its run. */
struct settings {
    struct compare_options compare;
    struct render_options render;
};

struct run {
    const struct arguments *arguments;
    struct git_config config;
    struct arguments configured; /* the config's options, as flags */
    struct globs member_globs;   /* the command sets these, if it takes any */
    struct out out;              /* standard output, or the file of -o */
    bool owns_output;
    bool pages; /* the command is to start the user's pager before it prints */
    struct progress progress;
    bool color, has_colors;
    struct git_config colors;
    bool failed;      /* an input could not be read at all, or the output is incomplete */
    bool gate_closed; /* --exit-code or --fail-on has been met */
    struct arena arena;
};

/*
 * Reads the config, opens the output and decides on colour by git's rules. `arguments` must outlive
 * the run; a caller that knows better (the driver, the pager) puts flags of its own there. A
 * bad config value gets a warning on standard error and is ignored. False, after a message, only
 * when -o cannot be opened; then there is nothing to close.
 */
bool run_open(struct run *run, const struct arguments *arguments);

/* Whether text is coloured from now on. */
void run_set_color(struct run *run, bool color);

/* False once a write has failed or nobody reads the output any more. */
bool run_has_reader(const struct run *run);

enum format run_format(const struct run *run);

/* The settings for the wheel at `path`. With NULL `attributes`, those for a whole document. */
struct settings run_settings(struct run *run, const struct git_attributes *attributes,
                             struct str path);

/*
 * Takes note of a finished comparison for the exit code. For a format that has no place for
 * warnings, prints them on standard error.
 */
void run_judge(struct run *run, const struct wheel_report *report);

/* Flushes and closes the output, frees the run and returns the exit code that is due. */
int run_close(struct run *run);

#endif
