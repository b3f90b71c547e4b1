/* Requirements, as in Requires-Dist, and sets of version specifiers, as in Requires-Python. */
#ifndef WHL_PARSE_REQUIREMENT_H
#define WHL_PARSE_REQUIREMENT_H

#include "base/arena.h"

/* An environment marker: the condition after the ';' of a requirement. */
struct marker {
    /* The same for markers that differ in spaces, quotes, needless brackets or operand order. */
    struct str canonical;
    bool needs_extra; /* it is false on every platform unless an extra is asked for */
};

/* False if `text`, which has no NUL, is no marker or is nested too deeply. */
bool marker_parse(struct str text, struct marker *marker, struct arena *arena);

/* Its texts are in the arena or borrowed from the input. */
struct requirement {
    struct str name; /* normalised */
    struct str url;  /* empty unless it is `name @ URL` */
    struct marker marker;

    struct str text;      /* for a reader: the author's spelling, tidied */
    struct str canonical; /* the same for requirements that differ only in spelling or order */
};

/*
 * Accepts PEP 508, and the looser versions that pip took before 24.1. For anything else it is
 * false, and still fills in what can be compared: `text` and `canonical` are the input, `name` is
 * what that starts with, and `url` is all of it if it seems to hold one.
 */
bool requirement_parse(struct str text, struct requirement *requirement, struct arena *arena);

/* The same for sets that differ only in spelling or order. Other text is returned trimmed. */
struct str specifiers_canonical(struct str text, struct arena *arena);

#endif
