/* Requirements, as in Requires-Dist, and sets of version specifiers, as in Requires-Python. */
#ifndef WHL_PARSE_REQUIREMENT_H
#define WHL_PARSE_REQUIREMENT_H

#include "parse/marker.h"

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
