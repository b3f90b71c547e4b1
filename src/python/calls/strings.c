/* The values of strings, and the code in the fields of f-strings. */
/* NOLINTBEGIN(misc-no-recursion): read_expression bounds it */
#include <utf8proc.h>

#include "python/calls/reader.h"
#include "python/tokenizer.h"

/* Takes up to `most` digits. False if there is none. */
static bool take_number(struct str *rest, int base, size_t most, uint32_t *number)
{
    size_t len = 0;
    for (*number = 0; len < most && len < rest->len; len++) {
        char byte = ascii_lower(rest->ptr[len]);
        int digit = ascii_is_digit(byte) ? byte - '0' : byte >= 'a' ? byte - 'a' + 10 : base;
        if (digit >= base)
            break;
        *number = *number * base + digit;
    }
    *rest = str_skip(*rest, len);
    return len;
}

/* `rest` follows a backslash. Returns whether the escape gave a byte by its number. */
static bool add_escape(struct buf *out, struct str *rest, bool is_bytes)
{
    static const char letters[] = "\\'\"abfnrtv", meanings[] = "\\'\"\a\b\f\n\r\t\v";
    uint32_t number;
    if (take_number(rest, 8, 3, &number) ||
        (str_eat(rest, STR("x")) && take_number(rest, 16, 2, &number))) {
        buf_putc(out, (char)number);
        return true;
    }
    const char *letter = rest->len ? strchr(letters, rest->ptr[0]) : NULL;
    if (letter) {
        buf_putc(out, meanings[letter - letters]);
        *rest = str_skip(*rest, 1);
    } else if (!is_bytes && ((str_eat(rest, STR("u")) && take_number(rest, 16, 4, &number)) ||
                             (str_eat(rest, STR("U")) && take_number(rest, 16, 8, &number)))) {
        out->len += utf8proc_encode_char((int32_t)number, (uint8_t *)buf_reserve(out, 4));
    } else if (!str_eat(rest, STR("\r\n")) && !str_eat(rest, STR("\n"))) {
        buf_putc(out, '\\');
    }
    return false;
}

size_t python_add_unescaped(struct buf *out, struct str text, unsigned flags)
{
    size_t numbered = 0;
    if (flags & PYTHON_STRING_RAW) {
        buf_add(out, text);
        return 0;
    }
    for (struct str before; text.len;) {
        bool has_escape = str_cut(text, '\\', &before, &text);
        buf_add(out, before);
        numbered += has_escape && add_escape(out, &text, flags & PYTHON_STRING_BYTES);
    }
    return numbered;
}

/* From the opening brace of a field up to the colon or the brace that ends its code. */
static struct str field_at(struct str rest)
{
    const char *at = rest.ptr + 1, *end = rest.ptr + rest.len;
    for (size_t brackets = 0; at && at < end;) {
        enum python_class class = python_class_of(*at);
        if (!brackets && (class == CLASS_CLOSE || *at == ':'))
            break;
        brackets += (class == CLASS_OPEN) - (class == CLASS_CLOSE);
        at = class == CLASS_QUOTE     ? python_string_end(at, end, 0)
             : class == CLASS_COMMENT ? python_line_end(at, end)
                                      : at + 1;
    }
    return at ? str_head(rest, (size_t)(at - rest.ptr)) : rest;
}

/* Most fields hold a variable or an attribute of one, and need no tokens. */
static struct value read_field(struct calls_reader *reader, struct str field, uint32_t line)
{
    struct str code = str_trim(str_skip(field, 1));
    struct str head = str_head(code, python_name_end(code.ptr, code.ptr + code.len) - code.ptr);
    if (head.len && str_find_byte(code, '(') == STR_NOT_FOUND) {
        struct value value = reader_look_up(reader, head)->meaning.value;
        if (!value.watch)
            return head.len == code.len ? value : (struct value){.decoded = value.decoded};
    }
    if (!reader_spend(reader, field.len))
        return (struct value){0};

    /* The brace stays open, which lets the code run over several lines and ends it in an ERROR. */
    struct python_file *file = python_file_open(field);
    const struct python_token *at = reader->at, *statement = reader->statement;
    uint32_t outer_line = reader->field_line;
    reader->field_line = outer_line ? outer_line : line;
    reader->at = python_file_read(file)->tokens.items;
    reader_advance(reader);
    reader->statement = reader->at;
    struct value value = read_expressions(reader);
    reader_hand_on(reader, value);
    reader->at = at;
    reader->statement = statement;
    reader->field_line = outer_line;
    python_file_free(file);
    return value;
}

static struct value add_formatted(struct calls_reader *reader, struct buf *out, struct value whole)
{
    const struct python_token *token = reader->at;
    struct str rest = python_string_body(token);
    uint32_t line = token->line;
    const char *counted = rest.ptr;
    for (size_t brace; (brace = str_find_byte(rest, '{')) != STR_NOT_FOUND;) {
        bool doubled = str_starts(str_skip(rest, brace), STR("{{"));
        python_add_unescaped(out, str_head(rest, brace + doubled), token->flags);
        rest = str_skip(rest, doubled ? brace + 2 : brace);
        if (doubled)
            continue;
        for (; counted < rest.ptr; counted++)
            line += *counted == '\n';
        struct str field = field_at(rest);
        struct value value = read_field(reader, field, line);
        bool known = value.kind == VALUE_TEXT && value.len <= PYTHON_MAX_PATH &&
                     reader_spend(reader, value.len / 16);
        buf_add(out, known ? value_text(value) : STR("{}"));
        whole.decoded |= value.decoded;
        whole.plain = false;
        rest = str_skip(rest, field.len + 1);
    }
    python_add_unescaped(out, rest, token->flags);
    return whole;
}

struct value read_strings(struct calls_reader *reader)
{
    const struct python_token *first = reader->at;
    struct str body = python_string_body(first);
    struct value value = {body.ptr, body.len, VALUE_TEXT, .plain = true, .unseen = true};
    if (past_comments(first + 1)->kind != PYTHON_STRING && !(first->flags & PYTHON_STRING_FIELDS) &&
        str_find_byte(body, '\\') == STR_NOT_FOUND) {
        reader_advance(reader);
        return value;
    }
    struct buf text = {0};
    size_t numbered = 0;
    for (; reader->at->kind == PYTHON_STRING; reader_advance(reader)) {
        if (reader->at->flags & PYTHON_STRING_FIELDS)
            value = add_formatted(reader, &text, value);
        else
            numbered +=
                python_add_unescaped(&text, python_string_body(reader->at), reader->at->flags);
    }
    value.data = arena_str(&reader->scratch, buf_str(&text)).ptr;
    value.len = text.len;
    buf_release(&text);
    if (clue_is_escaped_blob(value_text(value), numbered))
        reader_add_clue(reader, &(struct clue){WATCH_BLOB, STR("escapes"), value_text(value)},
                        first)
            ->quote.text = reader_keep_text(reader, first->text);
    return value;
}
/* NOLINTEND(misc-no-recursion) */
