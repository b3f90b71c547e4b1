/* Environment markers: the condition after the ';' of a requirement. */
#ifndef WHL_PARSE_MARKER_H
#define WHL_PARSE_MARKER_H

#include "parse/specifier.h"

/* In the order of binding, loosest first. */
enum marker_form {
    MARKER_OR,
    MARKER_AND,
    MARKER_COMPARISON,
};

/*
 * A variable by today's name ("os_name" for "os.name"), or what stands between the quotes. A
 * literal that is compared with `extra` is normalised.
 */
struct marker_operand {
    struct str text;
    bool is_literal;
};

/* A tree, in an arena and borrowing from the text. Brackets nest at most 16 deep. */
struct marker {
    enum marker_form form;
    const struct marker *first; /* of the two or more terms of an `or` or `and` */
    const struct marker *next;  /* the term after this one, or NULL */

    struct marker_operand left, right; /* of a comparison */
    enum relation relation;
};

/* NULL if `text`, which has no NUL, is no marker or is nested too deeply. */
const struct marker *marker_parse(struct str text, struct arena *arena);

/* Whether pip can evaluate it: it knows the variables, and each comparison has a meaning. */
bool marker_is_defined(const struct marker *marker);

/* Whether the variable's values compare as versions; those of any other compare as text. */
bool marker_variable_is_version(struct str name);

/* Whether it is false on every platform unless an extra is asked for. */
bool marker_needs_extra(const struct marker *marker);

/* The same for markers that differ in spaces, quotes, needless brackets or the order of terms. */
struct str marker_canonical(const struct marker *marker, struct arena *arena);

#endif
