/* What the reader of calls asks of a token. */
#ifndef WHL_PYTHON_CALLS_TOKENS_H
#define WHL_PYTHON_CALLS_TOKENS_H

#include "python/token.h"

/* Tokens from `first` up to `end`. */
struct tokens {
    const struct python_token *first, *end;
};

/* The token's byte if it is an operator of one byte, else 0. */
static inline char sign_of(const struct python_token *token)
{
    return token->kind == PYTHON_OPERATOR && token->text.len == 1 ? token->text.ptr[0] : 0;
}

static inline const struct python_token *past_comments(const struct python_token *token)
{
    while (token->kind == PYTHON_COMMENT)
        token++;
    return token;
}

static inline bool ends_line(const struct python_token *token)
{
    return token->kind <= PYTHON_ERROR || token->kind >= PYTHON_NEWLINE;
}

static inline bool ends_item(const struct python_token *token)
{
    char sign = sign_of(token);
    return sign == ',' || sign == ')' || sign == '=' || sign == ']' || sign == ':' ||
           token->kind == PYTHON_NEWLINE;
}

static inline bool is_trailer(const struct python_token *token)
{
    char sign = sign_of(token);
    return sign == '.' || sign == '(' || sign == '[';
}

#endif
