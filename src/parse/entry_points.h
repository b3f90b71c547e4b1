/*
 * The files that name code for others to run: entry_points.txt, as importlib.metadata reads it, and
 * .pth files. An egg's requires.txt has the sections of the former.
 */
#ifndef WHL_PARSE_ENTRY_POINTS_H
#define WHL_PARSE_ENTRY_POINTS_H

#include "base/digest.h"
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

/* The lines of one kind in a .pth file. */
struct pth_lines {
    struct str first; /* borrowed; NULL `ptr` if there are none */
    uint32_t first_line, last_line;
    struct sha256 digest; /* of them all, without their line endings */
};

struct pth_file {
    struct pth_lines imports; /* Python runs these */
    struct pth_lines paths;   /* and adds these to sys.path */
};

/* Misses no line that some version of Python's `site` would act on. */
struct pth_file pth_parse(struct str text);

#endif
