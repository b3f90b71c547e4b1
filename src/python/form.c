/* The form of a statement. */
#include "python/form.h"

#include "python/annotations.h"

struct form {
    struct buf *out;
    const struct python_token *last; /* comments aside */
    size_t last_at;                  /* where that is in `out` */
    bool ends_item;                  /* it is a comma that follows an item */
    bool may_join;                   /* it is a string whose value is all that `out` ends with */

    unsigned open;
    struct form_bracket {
        size_t at;        /* where it is in `out` */
        bool needs_comma; /* one item with a comma is not that item alone: (a,) and x[a,] */
        bool unclear;     /* its commas may belong to a lambda or a comprehension */
        bool groups;      /* a round one around the start of an expression, which may need none */
        bool takes_tuple; /* not even with commas */
        uint8_t commas;   /* up to 2 */
    } brackets[PYTHON_MAX_BRACKETS + 1];
};

static bool has_byte(struct str text, char byte)
{
    return str_find_byte(text, byte) != STR_NOT_FOUND;
}

static void add_string(struct form *form, const struct python_token *token)
{
    struct buf *out = form->out;
    struct str body = python_string_body(token);
    bool has_fields = token->flags & PYTHON_STRING_FIELDS;
    if (form->may_join && form->last->flags == token->flags) {
        out->len--;
    } else {
        buf_putc(out, '"');
        buf_putc(out, (char)('A' + token->flags));
        buf_putc(out, token->text.ptr[0] == 'u' ? 'u' : '-'); /* the syntax tree records this one */

        /* Which quotes may stand in a field depends on the outer ones, and on Python's version. */
        if (has_fields && (has_byte(body, '\'') || has_byte(body, '"')))
            buf_add(out, python_string_quotes(token));
        buf_putc(out, '-');
    }
    form->may_join = python_add_string_value(out, token);
}

static void add_number(struct buf *out, struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        buf_putc(out, ascii_lower(text.ptr[i]));
}

static bool is_sign(const struct python_token *token, const char *signs)
{
    return token->kind == PYTHON_OPERATOR && token->text.len == 1 &&
           strchr(signs, *token->text.ptr);
}

static bool certainly_opens_call(const struct python_token *before)
{
    if (before->kind != PYTHON_NAME)
        return is_sign(before, ")]");
    return !python_is_keyword(before->text) && !str_is(before->text, "match") &&
           !str_is(before->text, "case");
}

static bool certainly_opens_list(const struct python_token *before)
{
    if (before->kind == PYTHON_NAME)
        return str_is(before->text, "return") || str_is(before->text, "in");
    return before->kind == PYTHON_OPERATOR && !is_sign(before, ")]}") &&
           !str_is(before->text, "...");
}

static bool precedes_expression(const struct python_token *token)
{
    return is_sign(token, "([{,:") || python_token_is(token, "+=") ||
           python_token_is(token, "if") || python_token_is(token, "elif") ||
           python_token_is(token, "while") || python_token_is(token, "assert");
}

static void open_bracket(struct form *form, char sign)
{
    const struct python_token *last = form->last;
    struct form_bracket bracket = {form->out->len};
    if (sign == '(' && !certainly_opens_call(last)) {
        bracket.needs_comma = !python_token_is(last, "import");
        bracket.takes_tuple =
            !bracket.needs_comma || is_sign(last, "=") || python_token_is(last, "return");
        bracket.groups = bracket.takes_tuple || precedes_expression(last);
    }
    bracket.needs_comma |= sign == '[' && !certainly_opens_list(last);
    form->brackets[++form->open] = bracket;
}

static void drop_sign(struct form *form, size_t at)
{
    form->out->len -= sizeof ",";
    memmove(form->out->ptr + at, form->out->ptr + at + sizeof ",", form->out->len - at);
}

/*
 * To wrap a line, formatters put brackets around an expression and a comma after the last item.
 * Both go where they are idle. Returns whether the brackets did.
 */
static bool close_bracket(struct form *form, const struct python_token *token)
{
    const struct form_bracket *bracket = &form->brackets[form->open--];
    if (form->ends_item && !bracket->unclear && (!bracket->needs_comma || bracket->commas > 1))
        drop_sign(form, form->last_at);
    if (!bracket->groups || bracket->unclear || is_sign(form->last, "("))
        return false;
    const struct python_token *after = python_token_after(token);
    if (after->kind == PYTHON_NEWLINE ? bracket->commas && !bracket->takes_tuple
                                      : bracket->commas || !is_sign(after, ")]},:"))
        return false;
    drop_sign(form, bracket->at);
    return true;
}

/* False if the token is left out. */
static bool note_token(struct form *form, const struct python_token *token)
{
    struct form_bracket *bracket = &form->brackets[form->open];
    if (token->kind == PYTHON_NAME)
        bracket->unclear |= python_token_is(token, "lambda") || python_token_is(token, "for") ||
                            python_token_is(token, "yield");
    if (token->kind != PYTHON_OPERATOR)
        return true;
    char first = token->text.ptr[0];
    if (first == ',')
        bracket->commas += bracket->commas < 2;
    else if (first == '(' || first == '[' || first == '{')
        open_bracket(form, first);
    else if (first == ')' || first == ']' || first == '}')
        return !close_bracket(form, token);
    else if (first == ':' || (first == '*' && is_sign(form->last, "(")))
        bracket->groups = false;
    return true;
}

static void add_token(struct form *form, const struct python_token *token)
{
    struct buf *out = form->out;
    bool is_kept = note_token(form, token);
    size_t at = out->len;
    if (token->kind == PYTHON_STRING)
        add_string(form, token);
    else if (token->kind == PYTHON_NUMBER)
        add_number(out, token->text);
    else if (is_kept)
        buf_add(out, token->kind == PYTHON_COMMENT ? str_trim(token->text) : token->text);
    if (is_kept)
        buf_putc(out, '\0'); /* the tokenizer refuses a source that holds one */
    form->may_join &= token->kind == PYTHON_STRING;
    if (token->kind != PYTHON_COMMENT) {
        form->ends_item = token->text.ptr[0] == ',' && !is_sign(form->last, "([{,");
        form->last = token;
        form->last_at = at;
    }
}

void python_add_form(struct buf *out, const struct python_file *file,
                     const struct python_statement *statement, enum python_form kind)
{
    static const struct python_token none = {.kind = PYTHON_END};
    struct form form; /* most of it is never used, and so not cleared */
    form.out = out;
    form.last = &none;
    form.last_at = form.open = 0;
    form.ends_item = form.may_join = false;
    form.brackets[0] = (struct form_bracket){0};
    struct python_untyped walk = python_untyped_start(file, statement);
    if (kind != PYTHON_FORM_ACTING)
        walk.state = UNTYPED_REST;
    bool with_comments = kind == PYTHON_FORM_WHOLE || walk.token->kind == PYTHON_COMMENT;
    for (; walk.token < walk.end; python_untyped_next(&walk))
        if (walk.token->kind == PYTHON_COMMENT ? with_comments : walk.token->kind != PYTHON_NEWLINE)
            add_token(&form, walk.token);
}
