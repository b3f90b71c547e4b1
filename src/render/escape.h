/* Making any bytes safe to show: the result is valid UTF-8, on one line, with no control code. */
#ifndef WHL_RENDER_ESCAPE_H
#define WHL_RENDER_ESCAPE_H

#include "base/buf.h"

/*
 * Appends `text` for a terminal or a reader. A tab stays. Another control code or an invalid byte
 * becomes <1B>; a C1, bidirectional or other invisible character becomes <U+202E>.
 */
void escape_text(struct buf *out, struct str text);

/* The terminal columns that escape_text would fill, with a tab as one. */
size_t escaped_width(struct str text);

/* The longest start of `text` that fills no more than `width` of them. */
struct str head_of_width(struct str text, size_t width);

/* What each format builds its own escaper from. */

struct character {
    struct str bytes;
    int32_t code; /* -1 for a byte that is not part of valid UTF-8 */
    bool visible; /* it may be shown as it is */
};

/* Takes the first character from `*text`, which must not be empty. */
struct character take_character(struct str *text);

/* Takes the longest run of printable ASCII from the front of `*text`. */
struct str take_printable(struct str *text);

/* The stand-in for a character that is not visible, without its brackets: 1B or U+202E. */
void escape_character(struct buf *out, struct character character);

/* The nearest offset at or before `at` that does not split a character. */
size_t character_start(struct str text, size_t at);

#endif
