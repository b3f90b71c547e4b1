/* Lists whose order means nothing: specifiers, extras, the operands of `and`. */
#ifndef WHL_PARSE_TERMS_H
#define WHL_PARSE_TERMS_H

#include "base/alloc.h"
#include "base/arena.h"

/* Borrowed texts. Zeroed, it is empty; VEC_PUSH adds one. */
struct terms {
    struct str *items;
    size_t len, cap;
};

/* Sorts the terms and drops those that repeat. */
void terms_sort_unique(struct terms *terms);

/* The terms with `separator` between them. Releases the list. */
struct str terms_join(struct terms *terms, const char *separator, struct arena *arena);

/* Both in turn, so that equal sets give equal texts. */
struct str terms_join_set(struct terms *terms, const char *separator, struct arena *arena);

#endif
