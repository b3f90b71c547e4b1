/* The annotations of a statement, and whether they do more than name types. */
#ifndef WHL_PYTHON_ANNOTATIONS_H
#define WHL_PYTHON_ANNOTATIONS_H

#include "python/token.h"

/* Goes through the tokens of a statement that are not its annotations. */
struct python_untyped {
    const struct python_token *token; /* the one at hand; the last is a NEWLINE or a comment */
    const struct python_token *end;
    const struct python_token *gap, *after_gap; /* tokens that are still to be left out */
    enum {
        UNTYPED_REST, /* no annotation is left out from here on */
        UNTYPED_SIGNATURE,
        UNTYPED_VARIABLE,
        UNTYPED_FIELD,
    } state;
    unsigned lambdas; /* in a default, those whose colon is still to come */
};

/*
 * An annotation stays if it could act, as a call does. In a class body so do its colon, which makes
 * a field, and `ClassVar` and its like, which say what kind.
 */
struct python_untyped python_untyped_start(const struct python_file *file,
                                           const struct python_statement *statement);

/* Moves `token` on, to `end` at last. */
void python_untyped_next(struct python_untyped *walk);

/* Whether the token opens a call, or is something else that evaluating a type never needs. */
bool python_token_acts(const struct python_token *token, const struct python_token *before);

/* The next token that is no comment. */
static inline const struct python_token *python_token_after(const struct python_token *token)
{
    while ((++token)->kind == PYTHON_COMMENT)
        continue;
    return token;
}

#endif
