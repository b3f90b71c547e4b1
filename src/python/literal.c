/* The values of strings, numbers and the lists and tuples of them. */
#include "python/form.h"

bool python_add_string_value(struct buf *out, const struct python_token *token)
{
    static const char escapes[] = "'\"ntr", meanings[] = "'\"\n\t\r";
    struct str body = python_string_body(token);
    bool is_exact = !(token->flags & PYTHON_STRING_FIELDS);
    bool has_escapes = is_exact && !(token->flags & PYTHON_STRING_RAW);
    if (str_find_byte(body, '\\') == STR_NOT_FOUND && str_find_byte(body, '\r') == STR_NOT_FOUND) {
        buf_add(out, body);
        return is_exact;
    }
    for (const char *at = body.ptr, *end = at + body.len; at < end; at++) {
        const char *escape = *at == '\\' && has_escapes ? strchr(escapes, at[1]) : NULL;
        if (escape) {
            buf_putc(out, meanings[escape - escapes]);
            at++;
        } else if (*at == '\\' && (!has_escapes || at[1] == '\\')) {
            buf_puts(out, "\\\\");
            at += has_escapes;
        } else if (*at != '\r') {
            buf_putc(out, *at);
            is_exact &= *at != '\\';
        } else if (at[1] != '\n') { /* Python reads CRLF and CR as LF */
            buf_putc(out, '\n');
        }
    }
    return is_exact;
}

static bool add_double(struct buf *out, double value)
{
    buf_add(out, (struct str){(const char *)&value, sizeof value});
    return true;
}

/* 16, 0x10 and 1.6e1 come out alike. The program never leaves the C locale. */
static bool add_number(struct buf *out, struct str text)
{
    char digits[64];
    size_t len = 0;
    if (text.len >= sizeof digits)
        return false;
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != '_')
            digits[len++] = ascii_lower(text.ptr[i]);
    digits[len] = '\0';
    char *end;
    int base = len < 2 ? 0 : digits[1] == 'o' ? 8 : digits[1] == 'b' && digits[0] == '0' ? 2 : 0;
    add_double(out, base ? (double)strtoull(digits + 2, &end, base) : strtod(digits, &end));
    return *end == '\0';
}

/* Commas and round brackets are left out: whether they matter depends on where they stand. */
static bool add_other(struct buf *out, const struct python_token *token, bool after_value)
{
    struct str text = token->text;
    if (text.len == 1 && strchr("(),", text.ptr[0]))
        return true;
    buf_putc(out, '\0');
    if (token->kind == PYTHON_NUMBER)
        return add_number(out, text);
    if (python_token_is(token, "True") || python_token_is(token, "False"))
        return add_double(out, python_token_is(token, "True"));
    buf_add(out, text);
    return python_token_is(token, "None") || python_token_is(token, "]") ||
           (!after_value && (python_token_is(token, "-") || python_token_is(token, "[")));
}

bool python_add_literal(struct buf *out, const struct python_token *first,
                        const struct python_token *end)
{
    if (end - first == 2 && python_token_is(first, "{")) {
        buf_puts(out, "{}");
        return true;
    }
    bool after_string = false, after_value = false;
    for (const struct python_token *token = first; token < end; token++) {
        bool is_string = token->kind == PYTHON_STRING;
        if (token->kind == PYTHON_COMMENT)
            continue;
        /* Strings side by side join. None can hold the NUL that starts each other part. */
        if (is_string && !after_string)
            buf_add(out, token->flags & PYTHON_STRING_BYTES ? STR("\0b") : STR("\0'"));
        if (is_string ? !python_add_string_value(out, token) : !add_other(out, token, after_value))
            return false;
        after_string = is_string;
        after_value = token->kind != PYTHON_OPERATOR || strchr(")]", token->text.ptr[0]);
    }
    return true;
}

void python_add_expression(struct buf *out, const struct python_token *first,
                           const struct python_token *end)
{
    for (const struct python_token *token = first; token < end; token++) {
        if (token->kind == PYTHON_COMMENT)
            continue;
        if (token > first && (token[-1].kind == PYTHON_COMMENT ||
                              token[-1].text.ptr + token[-1].text.len < token->text.ptr))
            buf_putc(out, ' ');
        buf_add(out, token->text);
    }
}
