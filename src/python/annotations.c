#include "python/annotations.h"

static bool is_constant(const struct python_token *token)
{
    return python_token_is(token, "None") || python_token_is(token, "True") ||
           python_token_is(token, "False");
}

static bool is_plain_name(const struct python_token *token)
{
    return token->kind == PYTHON_NAME && !python_is_keyword(token->text);
}

bool python_token_acts(const struct python_token *token, const struct python_token *before)
{
    if (token->kind == PYTHON_STRING)
        return token->flags & PYTHON_STRING_FIELDS;
    if (python_token_is(token, "("))
        return is_plain_name(before) || before->kind == PYTHON_STRING ||
               python_token_is(before, ")") || python_token_is(before, "]");
    return python_token_is(token, ":=") || python_token_is(token, ";") ||
           python_token_is(token, "lambda");
}

static bool fits_in_type(const struct python_token *token, const struct python_token *before)
{
    if (python_token_acts(token, before))
        return false;
    /* get_type_hints() evaluates strings. */
    if (token->kind == PYTHON_STRING)
        return str_find_byte(token->text, '(') == STR_NOT_FOUND &&
               str_find_byte(token->text, '\\') == STR_NOT_FOUND;
    if (token->kind == PYTHON_OPERATOR)
        return python_token_is(token, "...") ||
               (token->text.len == 1 && strchr(".,[]()|*-", *token->text.ptr));
    return token->kind != PYTHON_NAME || is_plain_name(token) || is_constant(token);
}

static bool says_kind_of_field(const struct python_token *token)
{
    static const char *const kinds[] = {"ClassVar", "InitVar", "KW_ONLY"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (str_find(token->text, str_from(kinds[i])) != STR_NOT_FOUND)
            return true;
    return false;
}

/* What follows the annotation after `sign`, or NULL if it is empty or could act. */
static const struct python_token *type_end(const struct python_token *sign)
{
    const struct python_token *before = sign, *token = python_token_after(sign);
    for (; token->kind != PYTHON_NEWLINE && token->brackets >= sign->brackets;
         before = token, token = python_token_after(token)) {
        if (token->brackets == sign->brackets && token->text.len == 1 &&
            strchr(sign->brackets ? ",=" : ":=", *token->text.ptr))
            break;
        if (!fits_in_type(token, before))
            return NULL;
    }
    return before == sign ? NULL : token;
}

static bool annotates_variable(const struct python_token *token)
{
    const struct python_token *first = token;
    while (token->kind == PYTHON_NAME && python_token_is(token + 1, "."))
        token += 2;
    return token->kind == PYTHON_NAME && python_token_is(token + 1, ":") && is_plain_name(first);
}

struct python_untyped python_untyped_start(const struct python_file *file,
                                           const struct python_statement *statement)
{
    const struct python_token *first = python_first_token(file, statement);
    struct python_untyped walk = {first, file->tokens.items + statement->end};
    if (python_token_is(first + python_token_is(first, "async"), "def"))
        walk.state = UNTYPED_SIGNATURE;
    else if (annotates_variable(first))
        walk.state = python_in_class_body(file, statement) ? UNTYPED_FIELD : UNTYPED_VARIABLE;
    return walk;
}

/* The first annotation that could act ends the search, since its colons may be anything. */
static void pass_type(struct python_untyped *walk)
{
    const struct python_token *end = type_end(walk->token);
    if (!end || !walk->token->brackets)
        walk->state = UNTYPED_REST;
    walk->token = end ? end : walk->token;
}

static void pass_in_signature(struct python_untyped *walk)
{
    const struct python_token *token = walk->token;
    bool is_colon = python_token_is(token, ":");
    if (token->brackets == 1 && python_token_is(token, "lambda"))
        walk->lambdas++;
    else if (token->brackets == 1 && is_colon && walk->lambdas)
        walk->lambdas--;
    else if ((token->brackets == 1 && is_colon) || python_token_is(token, "->"))
        pass_type(walk);
    else if (!token->brackets && is_colon)
        walk->state = UNTYPED_REST;
}

/* Of `x: typing.ClassVar[int]`, all up to `ClassVar` stays. */
static void pass_in_field(struct python_untyped *walk)
{
    const struct python_token *colon = walk->token - 1, *end = type_end(colon);
    const struct python_token *kind = walk->token;
    while (end && kind < end && !says_kind_of_field(kind))
        kind++;
    walk->state = UNTYPED_REST;
    if (kind == end) {
        walk->token = end;
    } else if (end && kind->kind == PYTHON_NAME && kind + 1 < end && !kind->brackets) {
        walk->gap = kind + 1;
        walk->after_gap = end;
    }
}

void python_untyped_next(struct python_untyped *walk)
{
    if (++walk->token == walk->gap)
        walk->token = walk->after_gap;
    if (walk->state == UNTYPED_REST || walk->token == walk->end)
        return;
    if (walk->state == UNTYPED_SIGNATURE)
        pass_in_signature(walk);
    else if (walk->state == UNTYPED_VARIABLE && python_token_is(walk->token, ":"))
        pass_type(walk);
    else if (walk->state == UNTYPED_FIELD && python_token_is(walk->token - 1, ":"))
        pass_in_field(walk);
}
