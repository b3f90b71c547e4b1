/* Version specifiers, as in Requires-Python, in a requirement and in a marker's comparisons. */
#ifndef WHL_PARSE_SPECIFIER_H
#define WHL_PARSE_SPECIFIER_H

#include "base/arena.h"

/* Each stands before those whose spelling begins its own. */
enum relation {
    RELATION_ARBITRARY,  /* === */
    RELATION_COMPATIBLE, /* ~= */
    RELATION_EQUAL,
    RELATION_NOT_EQUAL,
    RELATION_AT_MOST,
    RELATION_AT_LEAST,
    RELATION_LESS,
    RELATION_GREATER,
    RELATION_IN, /* these two only in markers */
    RELATION_NOT_IN,
};

const char *relation_spelling(enum relation relation);

/* Takes the operator that starts `*rest`, unless it is a word. */
bool relation_take(struct str *rest, enum relation *relation);

/* What may follow "===". */
static inline bool is_specifier_byte(int c)
{
    return !ascii_is_space(c) && c != ';' && c != ')';
}

struct specifier {
    enum relation relation;
    struct str version; /* borrowed, and without the ".*" */
    bool is_prefix;     /* it ended in ".*" */
};

/* Always fills in `*specifier`. False if PEP 440 does not allow the two together, as in "~=1". */
bool specifier_of(enum relation relation, struct str version, struct specifier *specifier);

/* All must hold. Zeroed, it allows every version. */
struct specifiers {
    const struct specifier *items;
    size_t len;
};

/* Reads a list with commas. False if pip refuses it; those with an operator are still listed. */
bool specifiers_parse(struct str text, struct specifiers *set, struct arena *arena);

/* As the author wrote them, without spaces. */
struct str specifiers_text(struct specifiers set, struct arena *arena);

/* The same for sets that differ only in spelling or order. */
struct str specifiers_canonical(struct specifiers set, struct arena *arena);

#endif
