/* Making any bytes safe to show: the result is valid UTF-8, on one line, with no control code. */
#ifndef WHL_RENDER_ESCAPE_H
#define WHL_RENDER_ESCAPE_H

#include "base/buf.h"

/*
 * Appends `text` for a terminal or a reader. A tab stays. Another control code or an invalid byte
 * becomes <1B>; a C1, bidirectional or other invisible character becomes <U+202E>.
 */
void escape_text(struct buf *out, struct str text);

#endif
