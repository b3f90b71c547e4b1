/* Finding the code that left one place in the wheel and arrived at another. */
#ifndef WHL_COMPARE_MARKS_MOVES_H
#define WHL_COMPARE_MARKS_MOVES_H

#include "compare/marks/shape.h"

struct mover {
    const struct pair *pair;
    struct shape sides[SIDE_COUNT];
    bool has_given; /* some of its old side has moved */
};

/* Gives the lines that only moved their role, and lists the moves in the report. */
void find_moves(struct mover *movers, size_t count, struct wheel_report *report);

#endif
