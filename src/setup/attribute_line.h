/* The one line that we keep in an attributes file. Every other byte of the file is left alone. */
#ifndef WHL_SETUP_ATTRIBUTE_LINE_H
#define WHL_SETUP_ATTRIBUTE_LINE_H

#include "setup/scope.h"

#define ATTRIBUTE_LINE "*.whl -text diff=whl"

/* Appends the line, unless it is in force in that file already, and records what that took. */
bool attribute_line_add(struct scope *scope, struct str place, struct error *error);

/*
 * Removes the last copy of the line, if there is one. With `added_newline`, the line ending before
 * it goes too, unless the user's own lines follow.
 */
bool attribute_line_remove(struct scope *scope, struct str place, bool added_newline,
                           struct error *error);

#endif
