#include "python/form.h"

#include "base/alloc.h"

bool is_python_keyword(struct str name)
{
    static const char keywords[][9] = {
        "False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
        "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
        "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
        "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield",
    };
    if (!name.len || name.len >= sizeof keywords[0])
        return false;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (keywords[i][0] == name.ptr[0] && str_is(name, keywords[i]))
            return true;
    return false;
}

void form_init(struct form *form, struct buf *out)
{
    form->out = out;
    form->last = (struct python_token){.kind = PYTHON_END};
    form->last_at = 0;
    form->ends_item = false;
    form->open = 0;
    form->brackets[0] = (struct form_bracket){0};
}

static bool has_byte(struct str text, char byte)
{
    return str_find_byte(text, byte) != STR_NOT_FOUND;
}

/* Python reads CRLF as LF. With `unescape`, \' and \" become the quote alone. */
static void add_string_body(struct buf *out, struct str body, bool unescape)
{
    if (!has_byte(body, '\r') && !(unescape && has_byte(body, '\\'))) {
        buf_add(out, body);
        return;
    }
    for (size_t i = 0; i < body.len; i++) {
        if (unescape && body.ptr[i] == '\\' && i + 1 < body.len) {
            i++;
            if (body.ptr[i] != '\'' && body.ptr[i] != '"')
                buf_putc(out, '\\');
        }
        if (body.ptr[i] != '\r')
            buf_putc(out, body.ptr[i]);
    }
}

static void add_string(struct buf *out, const struct python_token *token)
{
    struct str body = python_string_body(token);
    bool has_fields = token->flags & (PYTHON_STRING_FORMAT | PYTHON_STRING_TEMPLATE);
    buf_putc(out, '"');
    buf_putc(out, (char)('A' + token->flags));
    buf_putc(out, token->text.ptr[0] == 'u' ? 'u' : '-'); /* the syntax tree records this one */

    /* Which quotes may stand in a field depends on the outer ones, and on Python's version. */
    bool quotes_matter = has_fields && (has_byte(body, '\'') || has_byte(body, '"'));
    if (quotes_matter)
        buf_add(out, str_head(str_skip(token->text, token->prefix_len), token->quote_len));
    buf_putc(out, '-');
    add_string_body(out, body, !has_fields && !(token->flags & PYTHON_STRING_RAW));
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
    return !is_python_keyword(before->text) && !str_is(before->text, "match") &&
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
    bool needs_comma = (bracket == '(' && !certainly_opens_call(&form->last)) ||
                       (bracket == '[' && !certainly_opens_list(&form->last));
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

void form_add(struct form *form, const struct python_token *token)
{
    struct buf *out = form->out;
    struct str text = token->text;
    if (token->kind == PYTHON_OPERATOR)
        note_operator(form, text.ptr[0]);
    else if (form->open && (str_eq(text, STR("lambda")) || str_eq(text, STR("for"))))
        form->brackets[form->open].unclear = true;

    if (token->kind != PYTHON_COMMENT) {
        form->ends_item = text.ptr[0] == ',' && !is_sign(&form->last, "([{,");
        form->last = *token;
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
