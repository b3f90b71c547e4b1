/* Telling a default that has another value from one that is only spelt another way. */
#ifndef WHL_PYTHON_LITERAL_H
#define WHL_PYTHON_LITERAL_H

#include "base/buf.h"

/* True only if both are literals: what a name or a call stands for cannot be known here. */
bool api_literals_differ(struct str a, struct str b);

/* Appends an expression on one line, without its comments. */
void api_add_expression(struct buf *out, struct str expression);

#endif
