/* The names that give code its powers, and those that the reader of calls has to understand. */
#ifndef WHL_PYTHON_CALLS_WATCHED_H
#define WHL_PYTHON_CALLS_WATCHED_H

#include "base/str.h"

enum watch {
    WATCH_NONE,
    WATCH_PREFIX, /* a module or an object that holds a watched name */

    /* Calls that are reported. */
    WATCH_PROCESS,
    WATCH_NETWORK,
    WATCH_CLIENT, /* makes an object for connections, and opens none yet */
    WATCH_EVAL,
    WATCH_LOAD, /* runs what is stored, which is often encoded for honest reasons */
    WATCH_LIBRARY,

    /* What else is reported. */
    WATCH_ENVIRONMENT,
    WATCH_SECRET,
    WATCH_HOST,
    WATCH_BLOB,

    WATCH_DOMAIN, /* a string that may be a host: no news itself, but it makes the host known */

    /* Calls whose result, or what they do with an argument, the reader follows. */
    WATCH_DECODER,
    WATCH_CALLER,  /* calls an argument at once */
    WATCH_WRAPPER, /* its result stands for its first argument */
    WATCH_GETATTR,
    WATCH_IMPORT,
    WATCH_IMPORT_TOP, /* __import__, which gives the top package */
};

/* Of a dotted name such as "os.system" or "socket.socket().connect". Built-ins have no module. */
enum watch watch_of(struct str name);

/* Of the first call or decoder in the table whose last name this is, as "get" or "urlopen". */
enum watch watch_of_last_name(struct str name);

/* Whether it is the name of a well-known credential file, folder or variable. */
bool watch_is_secret(struct str word);

/* For a native symbol: WATCH_PROCESS, WATCH_NETWORK or WATCH_NONE. */
enum watch watch_of_symbol(struct str symbol);

/* Calls `visit` for each watched name directly in `module`. */
void watch_each_in(struct str module, void (*visit)(void *context, struct str name), void *context);

static inline bool watch_is_call(enum watch watch)
{
    return watch >= WATCH_PROCESS && watch <= WATCH_LIBRARY;
}

#endif
