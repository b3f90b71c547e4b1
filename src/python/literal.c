#include "python/literal.h"

#include <stdlib.h>

#include "python/token.h"

/* In brackets, the line ends of an expression mean nothing. */
static void start_expression(struct python_tokenizer *tokenizer, struct buf *source,
                             struct str expression)
{
    struct python_token bracket;
    buf_putc(source, '(');
    buf_add(source, expression);
    buf_putc(source, ')');
    python_tokenizer_init(tokenizer, buf_str(source));
    python_token_next(tokenizer, &bracket);
}

static bool next_in_expression(struct python_tokenizer *tokenizer, struct python_token *token)
{
    while (python_token_next(tokenizer, token) && tokenizer->brackets)
        if (token->kind != PYTHON_COMMENT)
            return true;
    return false;
}

/* In hexadecimal, so that strings side by side join and none can pose as other tokens. */
static bool add_string(struct buf *out, const struct python_token *token)
{
    static const char escapes[] = "\\'\"ntr";
    static const char meanings[] = "\\'\"\n\t\r";
    if (token->flags & (PYTHON_STRING_FORMAT | PYTHON_STRING_TEMPLATE))
        return false;
    struct str body = python_string_body(token);
    for (size_t i = 0; i < body.len; i++) {
        char byte = body.ptr[i];
        if (byte == '\r')
            return false;
        if (byte == '\\' && !(token->flags & PYTHON_STRING_RAW)) {
            const char *escape = strchr(escapes, body.ptr[++i]);
            if (!escape)
                return false;
            byte = meanings[escape - escapes];
        }
        buf_add_hex(out, (const uint8_t *)&byte, 1);
    }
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
    double value = base ? (double)strtoull(digits + 2, &end, base) : strtod(digits, &end);
    buf_printf(out, " %a", value);
    return *end == '\0';
}

/* Commas and round brackets are left out: whether they matter depends on where they stand. */
static bool add_other(struct buf *out, struct str text, bool after_value)
{
    if (str_is(text, "True") || str_is(text, "False"))
        return add_number(out, str_is(text, "True") ? STR("1") : STR("0"));
    if (text.len == 1 && strchr("(),", text.ptr[0]))
        return true;
    buf_putc(out, ' ');
    buf_add(out, text);
    return str_is(text, "None") || (str_is(text, "-") && !after_value) ||
           (text.len == 1 && strchr("[]", text.ptr[0]) && (text.ptr[0] == ']' || !after_value));
}

/* Spells a literal so that equal values are spelt alike. False if it is none that we know. */
static bool spell_value(struct buf *out, struct str expression)
{
    if (str_is(expression, "{}")) {
        buf_add(out, expression);
        return true;
    }
    struct python_tokenizer tokenizer;
    struct buf source = {0};
    bool known = true;
    bool after_string = false;
    bool after_value = false;
    start_expression(&tokenizer, &source, expression);
    for (struct python_token token; known && next_in_expression(&tokenizer, &token);) {
        if (token.kind == PYTHON_STRING && !after_string)
            buf_puts(out, token.flags & PYTHON_STRING_BYTES ? " b'" : " '");
        known = token.kind == PYTHON_STRING   ? add_string(out, &token)
                : token.kind == PYTHON_NUMBER ? add_number(out, token.text)
                                              : add_other(out, token.text, after_value);
        after_string = token.kind == PYTHON_STRING;
        after_value = token.kind != PYTHON_OPERATOR || strchr(")]", token.text.ptr[0]);
    }
    buf_release(&source);
    return known && !tokenizer.problem;
}

bool api_literals_differ(struct str a, struct str b)
{
    struct buf first = {0};
    struct buf second = {0};
    bool differ = !str_eq(a, b) && spell_value(&first, a) && spell_value(&second, b) &&
                  !str_eq(buf_str(&first), buf_str(&second));
    buf_release(&first);
    buf_release(&second);
    return differ;
}

void api_add_expression(struct buf *out, struct str expression)
{
    struct python_tokenizer tokenizer;
    struct buf source = {0};
    const char *previous_end = NULL;
    start_expression(&tokenizer, &source, expression);
    for (struct python_token token; next_in_expression(&tokenizer, &token);) {
        if (previous_end && previous_end < token.text.ptr)
            buf_putc(out, ' ');
        buf_add(out, token.text);
        previous_end = token.text.ptr + token.text.len;
    }
    buf_release(&source);
}
