/* Telling code that says something else from code that is only written another way. */
#ifndef WHL_PYTHON_FORM_H
#define WHL_PYTHON_FORM_H

#include "base/buf.h"
#include "python/file.h"

enum python_form {
    PYTHON_FORM_WHOLE,  /* the syntax tree, and the comments between its tokens */
    PYTHON_FORM_TYPED,  /* the tree alone, or a comment that has its line to itself */
    PYTHON_FORM_ACTING, /* the same, less the annotations that python/annotations.h leaves out */
};

/* Appends bytes that are equal for two statements only if so much of them is the same. */
void python_add_form(struct buf *out, const struct python_file *file,
                     const struct python_statement *statement, enum python_form kind);

/*
 * Appends the value of a string, with each backslash in it doubled. Fields and the rarer escapes
 * stay as they are written; the result is then false, since one value may have many spellings.
 */
bool python_add_string_value(struct buf *out, const struct python_token *token);

/* Appends the tokens from `first` up to `end` on one line, without their comments. */
void python_add_expression(struct buf *out, const struct python_token *first,
                           const struct python_token *end);

/*
 * Appends bytes that are equal for literals of equal value. False if the tokens are no literal that
 * we know: what a name or a call stands for cannot be told here.
 */
bool python_add_literal(struct buf *out, const struct python_token *first,
                        const struct python_token *end);

#endif
