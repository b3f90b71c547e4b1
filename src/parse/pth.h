/* The lines of .pth and .start files, as each version of Python's `site` reads them. */
#ifndef WHL_PARSE_PTH_H
#define WHL_PARSE_PTH_H

#include "parse/text.h"

enum pth_dialect {
    PTH_3_9,  /* a line ends at CR or LF, and a byte order mark is part of the first */
    PTH_3_12, /* it also ends at a form feed and the like */
    PTH_3_15, /* and may be indented */
    PTH_DIALECT_COUNT,
    PTH_START = PTH_DIALECT_COUNT, /* a .start file, where each line is "MODULE:CALLABLE" */
};

struct pth_reader {
    struct text_lines lines; /* its `number` is that of the line last given */
    enum pth_dialect dialect;
    bool in_locale; /* it is not UTF-8, so the locale decides what is a break or a space */
};

struct pth_reader pth_reader_of(struct str text, enum pth_dialect dialect);

/*
 * The next line that is not blank or a comment. Python either `runs` it, and then it starts at its
 * "import", or adds it to sys.path. To miss no line, read a .pth file in every dialect.
 */
bool pth_next(struct pth_reader *reader, struct str *line, bool *runs);

#endif
