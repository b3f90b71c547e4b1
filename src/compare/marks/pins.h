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
    size_t owner; /* twice the member's number, plus the side */
    struct line_span span;
};

/* It borrows the findings' paths. */
void pins_init(struct pins *pins, const struct wheel_report *report);
void pins_release(struct pins *pins);

bool pins_hold_any(const struct pins *pins, const struct member_change *change);

/* Whether a finding names the member and no lines. */
bool pins_hold_whole(const struct pins *pins, const struct member_change *change);

bool pins_touch(const struct pins *pins, const struct member_change *change, enum side side,
                struct line_span span);

#endif
