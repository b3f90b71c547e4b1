/* What `review` and `log` do for someone at a terminal: show progress, and then page. */
#ifndef WHL_CLI_COMMITS_SCREEN_H
#define WHL_CLI_COMMITS_SCREEN_H

#include <time.h>

#include "cli/session.h"
#include "cli/user_pager.h"

struct screen {
    struct session *session;
    bool may_show_progress, shows_progress;
    struct timespec start;
    uint64_t bytes;   /* of all the wheels so far */
    bool wants_pager; /* and has not tried to start it yet */
    struct user_pager pager;
};

void screen_open(struct screen *screen, struct session *session);

/* Says which wheel is next, `bytes` long, once the work has turned out to be long. */
void screen_progress(struct screen *screen, struct str path, uint64_t bytes, size_t index,
                     size_t count);

void screen_erase_progress(struct screen *screen);

/* Call before writing to the session's output. The first call starts the pager. */
void screen_begin_output(struct screen *screen);

bool screen_has_reader(const struct screen *screen);

/* Flushes the output and waits for the user to leave the pager. */
void screen_close(struct screen *screen);

#endif
