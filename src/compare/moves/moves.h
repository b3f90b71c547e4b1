/* Finding the code that left one place in the wheel and arrived at another. */
#ifndef WHL_COMPARE_MOVES_MOVES_H
#define WHL_COMPARE_MOVES_MOVES_H

#include "compare/moves/shape.h"

/* Gives the lines that only moved their role, and lists the moves in the report. */
void find_moves(struct mover *movers, size_t count, struct wheel_report *report);

#endif
