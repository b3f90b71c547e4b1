/*
 * entry_points.txt, as importlib.metadata reads it. An egg's requires.txt has the same sections.
 */
#ifndef WHL_PARSE_ENTRY_POINTS_H
#define WHL_PARSE_ENTRY_POINTS_H

#include "parse/text.h"

struct sections {
    struct text_lines lines; /* its `number` is that of the line last given */
    struct str name;         /* of that line's section; NULL `ptr` before the first */
};

struct sections sections_of(struct str text);

/* The next line that is not blank, a comment or a section's name, stripped. */
bool sections_next_line(struct sections *sections, struct str *line);

/* Borrowed from the text. */
struct entry_point {
    struct str group, name;
    struct str value; /* NULL `ptr` for a line with no '=', on which importlib.metadata fails */
    uint32_t line;
};

bool entry_points_next(struct sections *sections, struct entry_point *entry);

/* Why pip refuses a wheel with this entry, or NULL. It makes a script of a command. */
const char *entry_point_fault(const struct entry_point *entry, bool is_command);

#endif
