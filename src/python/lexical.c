/* Where lines, strings and numbers end, and which words are reserved. */
#include "python/tokenizer.h"

/* clang-format off */
const uint8_t python_classes[256] = {
    [' '] = CLASS_SPACE, ['\t'] = CLASS_SPACE, ['\f'] = CLASS_SPACE,
    ['\n'] = CLASS_LINE_END, ['\r'] = CLASS_LINE_END,
    ['#'] = CLASS_COMMENT, ['\\'] = CLASS_BACKSLASH, ['.'] = CLASS_DOT,
    ['"'] = CLASS_QUOTE, ['\''] = CLASS_QUOTE,
    ['('] = CLASS_OPEN, ['['] = CLASS_OPEN, ['{'] = CLASS_OPEN,
    [')'] = CLASS_CLOSE, [']'] = CLASS_CLOSE, ['}'] = CLASS_CLOSE,
    [','] = CLASS_SINGLE, [';'] = CLASS_SINGLE, ['~'] = CLASS_SINGLE,
    ['!'] = CLASS_OPERATOR, ['%'] = CLASS_OPERATOR, ['&'] = CLASS_OPERATOR, ['*'] = CLASS_OPERATOR,
    ['+'] = CLASS_OPERATOR, ['-'] = CLASS_OPERATOR, ['/'] = CLASS_OPERATOR, [':'] = CLASS_OPERATOR,
    ['<'] = CLASS_OPERATOR, ['='] = CLASS_OPERATOR, ['>'] = CLASS_OPERATOR, ['@'] = CLASS_OPERATOR,
    ['^'] = CLASS_OPERATOR, ['|'] = CLASS_OPERATOR,
    ['0' ... '9'] = CLASS_DIGIT,
    ['A' ... 'Z'] = CLASS_LETTER, ['a' ... 'z'] = CLASS_LETTER, ['_'] = CLASS_LETTER,
    [128 ... 255] = CLASS_LETTER,
};
/* clang-format on */

const char *python_line_end(const char *at, const char *end)
{
    for (;; at += SCAN_BYTES) {
        scan_block bytes = scan_before(at, end);
        size_t len = scan_first((bytes == '\n') | (bytes == '\r'));
        if (len < SCAN_BYTES)
            return at + len;
        if (end - at <= SCAN_BYTES)
            return end;
    }
}

static int letter_flags(char letter)
{
    switch (ascii_lower(letter)) {
    case 'u':
        return 0;
    case 'r':
        return PYTHON_STRING_RAW;
    case 'b':
        return PYTHON_STRING_BYTES;
    case 'f':
        return PYTHON_STRING_FORMAT;
    case 't':
        return PYTHON_STRING_TEMPLATE;
    default:
        return -1;
    }
}

int python_prefix_flags(struct str name)
{
    if (name.len != 2)
        return name.len == 1 ? letter_flags(name.ptr[0]) : -1;
    int first = letter_flags(name.ptr[0]);
    int second = letter_flags(name.ptr[1]);
    bool one_is_raw = (first == PYTHON_STRING_RAW) != (second == PYTHON_STRING_RAW);
    return first > 0 && second > 0 && one_is_raw ? first | second : -1;
}

static const char *short_string_end(const char *at, const char *end, char quote)
{
    while (at < end) {
        scan_block bytes = scan_before(at, end);
        size_t len = scan_first((bytes == (int8_t)quote) | (bytes == '\\') | (bytes < ' '));
        at += len;
        if (len == SCAN_BYTES || at == end)
            continue;
        char byte = *at++;
        if (byte == quote)
            return at;
        if (byte == '\\' && at < end)
            at = python_after_line_end(at, end);
        else if (byte == '\n' || byte == '\r')
            break;
    }
    return NULL;
}

static const char *long_string_end(const char *at, const char *end, char quote)
{
    for (const char *found; (found = memchr(at, quote, (size_t)(end - at))); at = found + 1) {
        const char *backslashes = found;
        while (backslashes > at && backslashes[-1] == '\\')
            backslashes--;
        if ((found - backslashes) % 2 == 0 && python_is_triple_quote(found, end))
            return found + 3;
    }
    return NULL;
}

/* An f-string or a t-string that is being read. */
struct format_string {
    const char *end;
    char quote;
    bool triple, raw;
};

static const char *string_end(const char *quote, const char *end, unsigned flags, unsigned depth);
static const char *field_end(const struct format_string *string, const char *at, unsigned depth);

/* `at` follows a backslash. A brace keeps its meaning after one, save in \N{NAME}. */
static const char *escape_end(const struct format_string *string, const char *at)
{
    const char *end = string->end;
    if (at == end || *at == '{' || *at == '}')
        return at;
    if (string->raw || *at != 'N' || end - at < 2 || at[1] != '{')
        return python_after_line_end(at, end);
    for (at += 2; at < end && (ascii_is_alnum(*at) || *at == ' ' || *at == '-');)
        at++;
    return at < end && *at == '}' ? at + 1 : NULL;
}

/* Literal text, up to the closing quote or, in a format specification, the closing brace. */
/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_FIELDS bounds it */
static const char *text_end(const struct format_string *string, const char *at, unsigned depth,
                            bool in_specification)
{
    const char *end = string->end;
    while (at && at < end) {
        char byte = *at++;
        if (byte == string->quote && (!string->triple || python_is_triple_quote(at - 1, end)))
            return in_specification ? NULL : at + (string->triple ? 2 : 0);
        if (byte == '}' && in_specification)
            return at;
        if (byte == '\\')
            at = escape_end(string, at);
        else if (byte == '{' && !in_specification && at < end && *at == '{')
            at++;
        else if (byte == '{')
            at = field_end(string, at, depth + 1);
        else if ((byte == '\n' || byte == '\r') && !string->triple && !in_specification)
            break;
    }
    return NULL;
}

/* A replacement field, from after its opening brace. It holds code, with strings and comments. */
/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_FIELDS bounds it */
static const char *field_end(const struct format_string *string, const char *at, unsigned depth)
{
    const char *end = string->end;
    size_t brackets = 0;
    while (at && at < end && depth <= PYTHON_MAX_FIELDS) {
        enum python_class class = python_class_of(*at);
        if (class >= CLASS_DIGIT) {
            const char *name = at;
            at = python_name_end(at, end);
            int flags = python_prefix_flags((struct str){name, (size_t)(at - name)});
            if (flags >= 0 && at < end && python_class_of(*at) == CLASS_QUOTE)
                at = string_end(at, end, (unsigned)flags, depth);
        } else if (class == CLASS_QUOTE) {
            at = string_end(at, end, 0, depth);
        } else if (class == CLASS_COMMENT) {
            at = python_line_end(at, end);
        } else if (brackets == 0 && class == CLASS_CLOSE) {
            return *at == '}' ? at + 1 : NULL;
        } else if (brackets == 0 && *at == ':') {
            return text_end(string, at + 1, depth, true);
        } else {
            brackets += class == CLASS_OPEN;
            brackets -= class == CLASS_CLOSE;
            at++;
        }
    }
    return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion): PYTHON_MAX_FIELDS bounds it */
static const char *string_end(const char *quote, const char *end, unsigned flags, unsigned depth)
{
    bool triple = python_is_triple_quote(quote, end);
    const char *body = quote + (triple ? 3 : 1);
    if (flags & PYTHON_STRING_FIELDS) {
        struct format_string string = {end, *quote, triple, flags & PYTHON_STRING_RAW};
        return text_end(&string, body, depth, false);
    }
    return triple ? long_string_end(body, end, *quote) : short_string_end(body, end, *quote);
}

const char *python_string_end(const char *quote, const char *end, unsigned flags)
{
    return string_end(quote, end, flags, 0);
}

static const char *after_digits(const char *at, const char *end, bool hexadecimal)
{
    while (at < end && (ascii_is_digit(*at) || *at == '_' ||
                        (hexadecimal && ascii_lower(*at) >= 'a' && ascii_lower(*at) <= 'f')))
        at++;
    return at;
}

const char *python_number_end(const char *at, const char *end)
{
    char base = end - at > 2 && at[0] == '0' ? ascii_lower(at[1]) : 0;
    if (base == 'x' || base == 'b' || (base == 'o' && at[2] != 'r'))
        return after_digits(at + 2, end, base == 'x');
    at = after_digits(at, end, false);
    if (at < end && *at == '.')
        at = after_digits(at + 1, end, false);
    if (end - at > 1 && ascii_lower(*at) == 'e') {
        const char *exponent = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
        if (exponent < end && ascii_is_digit(*exponent))
            at = after_digits(exponent, end, false);
    }
    return at < end && ascii_lower(*at) == 'j' ? at + 1 : at;
}

bool python_is_keyword(struct str name)
{
    static const char *const by_length[] = {
        [2] = "as if in is or ",
        [3] = "and def del for not try ",
        [4] = "None True elif else from pass with ",
        [5] = "False async await break class raise while yield ",
        [6] = "assert except global import lambda return ",
        [7] = "finally ",
        [8] = "continue nonlocal ",
    };
    const char *word = name.len < COUNT_OF(by_length) ? by_length[name.len] : NULL;
    for (; word && *word; word += name.len + 1)
        if (*word == *name.ptr && str_eq(name, (struct str){word, name.len}))
            return true;
    return false;
}
