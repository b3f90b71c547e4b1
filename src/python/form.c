/* The form of a statement. */
#include "python/form.h"

struct form {
    struct buf *out;
    const struct python_token *last; /* comments aside */
    size_t last_at;                  /* where that is in `out` */
    bool ends_item;                  /* it is a comma that follows an item */

    unsigned open;
    struct form_bracket {
        bool needs_comma; /* one item with a comma is not that item alone: (a,) and x[a,] */
        bool unclear;     /* its commas may belong to a lambda or a comprehension */
        uint8_t commas;   /* up to 2 */
    } brackets[PYTHON_MAX_BRACKETS + 1];
};

static bool has_byte(struct str text, char byte)
{
    return str_find_byte(text, byte) != STR_NOT_FOUND;
}

static void add_string(struct buf *out, const struct python_token *token)
{
    struct str body = python_string_body(token);
    bool has_fields = token->flags & PYTHON_STRING_FIELDS;
    buf_putc(out, '"');
    buf_putc(out, (char)('A' + token->flags));
    buf_putc(out, token->text.ptr[0] == 'u' ? 'u' : '-'); /* the syntax tree records this one */

    /* Which quotes may stand in a field depends on the outer ones, and on Python's version. */
    bool quotes_matter = has_fields && (has_byte(body, '\'') || has_byte(body, '"'));
    if (quotes_matter)
        buf_add(out, python_string_quotes(token));
    buf_putc(out, '-');
    python_add_string_value(out, token);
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

static void open_bracket(struct form *form, char bracket)
{
    bool needs_comma = (bracket == '(' && !certainly_opens_call(form->last)) ||
                       (bracket == '[' && !certainly_opens_list(form->last));
    form->brackets[++form->open] = (struct form_bracket){.needs_comma = needs_comma};
}

/* Formatters add a comma after the last item when they wrap a line. It goes where it is idle. */
static void close_bracket(struct form *form)
{
    const struct form_bracket *bracket = &form->brackets[form->open--];
    if (!form->ends_item || bracket->unclear || (bracket->needs_comma && bracket->commas < 2))
        return;
    char *comma = form->out->ptr + form->last_at;
    form->out->len -= sizeof ",";
    memmove(comma, comma + sizeof ",", form->out->len - form->last_at);
}

static void note_operator(struct form *form, char first)
{
    struct form_bracket *bracket = &form->brackets[form->open];
    if (first == ',')
        bracket->commas += bracket->commas < 2;
    else if (first == '(' || first == '[' || first == '{')
        open_bracket(form, first);
    else if (first == ')' || first == ']' || first == '}')
        close_bracket(form);
}

static void add_token(struct form *form, const struct python_token *token)
{
    struct buf *out = form->out;
    struct str text = token->text;
    if (token->kind == PYTHON_OPERATOR)
        note_operator(form, text.ptr[0]);
    else if (form->open && (str_eq(text, STR("lambda")) || str_eq(text, STR("for"))))
        form->brackets[form->open].unclear = true;

    if (token->kind != PYTHON_COMMENT) {
        form->ends_item = text.ptr[0] == ',' && !is_sign(form->last, "([{,");
        form->last = token;
        form->last_at = out->len;
    }

    if (token->kind == PYTHON_STRING)
        add_string(out, token);
    else if (token->kind == PYTHON_NUMBER)
        add_number(out, text);
    else
        buf_add(out, token->kind == PYTHON_COMMENT ? str_trim(text) : text);
    buf_putc(out, '\0'); /* the tokenizer refuses a source that holds one */
}

void python_add_form(struct buf *out, const struct python_file *file,
                     const struct python_statement *statement)
{
    static const struct python_token none = {.kind = PYTHON_END};
    struct form form; /* most of it is never used, and so not cleared */
    form.out = out;
    form.last = &none;
    form.last_at = form.open = 0;
    form.ends_item = false;
    form.brackets[0] = (struct form_bracket){0};
    for (uint32_t i = statement->first; i < statement->end; i++)
        if (file->tokens.items[i].kind != PYTHON_NEWLINE)
            add_token(&form, &file->tokens.items[i]);
}
