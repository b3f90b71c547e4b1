/* Environment markers: the condition after the ';' of a requirement. */
#ifndef WHL_PARSE_MARKER_H
#define WHL_PARSE_MARKER_H

#include "base/arena.h"

struct marker {
    /* The same for markers that differ in spaces, quotes, needless brackets or operand order. */
    struct str canonical;
    bool needs_extra; /* it is false on every platform unless an extra is asked for */
};

/* False if `text`, which has no NUL, is no marker or is nested too deeply. */
bool marker_parse(struct str text, struct marker *marker, struct arena *arena);

#endif
