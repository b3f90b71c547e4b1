/*
 * The form of a Python statement: bytes that are equal for two statements only if they have the
 * same syntax tree and the same comments between the same tokens.
 */
#ifndef WHL_PYTHON_FORM_H
#define WHL_PYTHON_FORM_H

#include "base/buf.h"
#include "python/token.h"

struct form {
    struct buf *out;
    struct python_token last; /* comments aside */
    size_t last_at;           /* where that is in `out` */
    bool ends_item;           /* it is a comma that follows an item */

    unsigned open;
    struct form_bracket {
        bool needs_comma; /* one item with a comma is not that item alone: (a,) and x[a,] */
        bool unclear;     /* its commas may belong to a lambda or a comprehension */
        uint8_t commas;   /* up to 2 */
    } brackets[PYTHON_MAX_BRACKETS + 1];
};

/* Starts a statement, whose form is appended to `out`. */
void form_init(struct form *form, struct buf *out);

/* Adds the next token: a name, number, string, operator or comment. */
void form_add(struct form *form, const struct python_token *token);

/* Not the soft ones, such as "match" and "type", which are also names. */
bool is_python_keyword(struct str name);

#endif
