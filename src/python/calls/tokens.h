/* What the reader of calls asks of a token. */
#ifndef WHL_PYTHON_CALLS_TOKENS_H
#define WHL_PYTHON_CALLS_TOKENS_H

#include "python/token.h"

/* Tokens from `first` up to `end`. */
struct tokens {
    const struct python_token *first, *end;
};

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
    static const bool ends[256] = {
        [','] = true, [')'] = true, ['='] = true, [']'] = true, [':'] = true, ['\n'] = true};
    return ends[(uint8_t)token->lead];
}

static inline bool is_trailer(const struct python_token *token)
{
    static const bool trails[256] = {['.'] = true, ['('] = true, ['['] = true};
    return trails[(uint8_t)token->lead];
}

static inline bool opens_brackets(const struct python_token *token)
{
    return token->lead == '(' || token->lead == '[' || token->lead == '{';
}

#endif
