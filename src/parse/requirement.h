/* Requirements, as in Requires-Dist. */
#ifndef WHL_PARSE_REQUIREMENT_H
#define WHL_PARSE_REQUIREMENT_H

#include "parse/marker.h"

/* All in the arena, or borrowed from the input. */
struct requirement {
    struct str name;   /* normalised */
    struct str extras; /* normalised and sorted, with commas between them */
    struct str url;    /* empty unless it is `name @ URL` */
    struct specifiers specifiers;
    const struct marker *marker; /* or NULL */

    struct str text;      /* for a reader: the author's spelling, tidied */
    struct str canonical; /* the same for requirements that differ only in spelling or order */
    struct str condition; /* the marker's part of both */
};

/*
 * False if pip 24.1 and later refuse it. It still fills in what can be compared: all of it, if only
 * a version, a comparison or a line break is at fault. Else `text` and `canonical` are the input,
 * `name` is what that starts with, and `url` is all of it if it seems to hold one.
 */
bool requirement_parse(struct str text, struct requirement *requirement, struct arena *arena);

bool project_is_valid(struct str name);

#endif
