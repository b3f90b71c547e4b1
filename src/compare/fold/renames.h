/* Reducing a pair of lines of Python to the names and words that differ. */
#ifndef WHL_COMPARE_FOLD_RENAMES_H
#define WHL_COMPARE_FOLD_RENAMES_H

#include "compare/marks/source.h"

/* What a byte is a part of. */
enum syntax {
    SYNTAX_CODE,
    SYNTAX_PROSE,  /* a comment, or a string that is a statement by itself */
    SYNTAX_STRING, /* any other string */
    SYNTAX_UNKNOWN /* not Python */
};

/* One for each byte of a Python source, true in its changed lines. The caller frees them. */
uint8_t *paint_syntaxes(const struct source *source);

/* A line, with the syntax of each of its bytes. */
struct painted {
    struct str text;
    const uint8_t *syntaxes;
};

/* Where a rename stands. The values are bytes of a key. */
enum rename_site {
    SITE_NAME = 'n',
    SITE_ATTRIBUTE = 'a', /* after a dot */
    SITE_PROSE = 'p',
};

struct rename {
    struct str text[2];
    enum rename_site site;
};

enum {
    MAX_RENAMES = 16
};

struct renames {
    struct rename items[MAX_RENAMES];
    size_t len;
};

/*
 * False if the lines differ in anything else too: a number, an operator, a keyword, a string, white
 * space, or the count of their words. Of a dotted name, the parts that stay the same are left out.
 */
bool find_renames(struct painted old, struct painted new, struct renames *renames);

/* Whether a name in its code has a letter outside ASCII, which may look like any other. */
bool has_foreign_name(struct painted line);

#endif
