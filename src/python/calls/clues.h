/* What the value of a string gives away: hosts, the names of secrets, and encoded blobs. */
#ifndef WHL_PYTHON_CALLS_CLUES_H
#define WHL_PYTHON_CALLS_CLUES_H

#include "python/calls/watched.h"

struct clue {
    enum watch watch; /* WATCH_HOST, WATCH_DOMAIN, WATCH_SECRET or WATCH_BLOB */
    struct str name;  /* the host or the secret as it stands in the text; or the kind of blob */
    struct str text;  /* the part of the text that shows it */
};

/* Calls `found` for each clue, in time linear in `text`. */
void clues_find(struct str text, void (*found)(void *context, const struct clue *), void *context);

/* Whether all of `text` is the name or the address of another machine, with or without a port. */
bool clue_is_host(struct str *text);

/* For a string of which `numbered` bytes were written as \x41 or \101. */
bool clue_is_escaped_blob(struct str text, size_t numbered);

#endif
