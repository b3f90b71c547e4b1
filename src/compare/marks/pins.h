/* The lines behind the findings, which are never hidden. */
#ifndef WHL_COMPARE_MARKS_PINS_H
#define WHL_COMPARE_MARKS_PINS_H

#include "base/map.h"
#include "report/report.h"

struct pins {
    struct map members;    /* path: a number for the member */
    VEC(struct pin) spans; /* sorted; those of one member and side do not overlap */
};

struct pin {
    size_t owner; /* the member's number, whether it yields to a move, and the side */
    struct line_span span;
};

/* It borrows the findings' paths. */
void pins_init(struct pins *pins, const struct wheel_report *report);
void pins_release(struct pins *pins);

bool pins_hold_any(const struct pins *pins, const struct member_change *change);

/* Whether a finding names the member and no lines. */
bool pins_hold_whole(const struct pins *pins, const struct member_change *change);

/* A name that came or went needs no line of its own if a move tells where it is. */
bool pins_hold_line(const struct pins *pins, const struct member_change *change,
                    const struct line *line, uint32_t number);

#endif
