/* What ls, cat, grep and blame share: a run whose output is paged, and safe for a terminal. */
#ifndef WHL_CLI_VIEWER_H
#define WHL_CLI_VIEWER_H

#include "cli/user_pager.h"
#include "lookup/walk.h"
#include "render/lookup.h"

struct viewer {
    struct run run;
    struct user_pager pager;
    struct compare_options options; /* the limits, the jobs, and the globs after "--" */
    struct lookup_style style;
};

/* Runs `work`, which returns false after a message, and gives the exit code. */
int viewer_run(const struct arguments *arguments, bool (*work)(struct viewer *viewer));

/* Where to print. The first call starts the pager. */
struct out *viewer_out(struct viewer *viewer);

/* False once nobody reads any more. */
bool viewer_print(struct viewer *viewer, struct str text);

/* Resolves, loads and opens the wheel that the user has named. False after a message. */
bool viewer_open_wheel(struct viewer *viewer, const char *name, struct open_wheel *wheel);

/* The operands WHEEL and MEMBER, which a "--" may part. NULL, after a message, for any others. */
const char *viewer_member_operand(const struct viewer *viewer, const char *command);

#endif
