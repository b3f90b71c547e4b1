#include "render/json/syntax.h"

#include "render/escape.h"

static void add_code_point(struct buf *out, int32_t code)
{
    size_t named = code < 0x80 ? str_find_byte(STR("\b\t\n\f\r"), (char)code) : STR_NOT_FOUND;
    if (named != STR_NOT_FOUND)
        buf_printf(out, "\\%c", "btnfr"[named]);
    else if (code > 0xffff)
        buf_printf(out, "\\u%04x\\u%04x", 0xd800 + ((code - 0x10000) >> 10),
                   0xdc00 + (code & 0x3ff));
    else
        buf_printf(out, "\\u%04x", code);
}

static void add_printable(struct buf *out, struct str run)
{
    char *start = buf_reserve(out, 2 * run.len), *next = start;
    for (size_t i = 0; i < run.len; i++) {
        if (run.ptr[i] == '"' || run.ptr[i] == '\\')
            *next++ = '\\';
        *next++ = run.ptr[i];
    }
    out->len += (size_t)(next - start);
}

void json_escaped(struct buf *out, struct str text)
{
    for (add_printable(out, take_printable(&text)); text.len;
         add_printable(out, take_printable(&text))) {
        struct character character = take_character(&text);
        if (character.code < 0)
            add_code_point(out, 0xdc00 + (uint8_t)character.bytes.ptr[0]);
        else if (character.visible && character.code != '\t')
            buf_add(out, character.bytes);
        else
            add_code_point(out, character.code);
    }
}

void json_string(struct buf *out, struct str text)
{
    buf_putc(out, '"');
    json_escaped(out, text);
    buf_putc(out, '"');
}

void json_key(struct buf *out, const char *key)
{
    buf_puts(out, ", \"");
    buf_puts(out, key);
    buf_puts(out, "\": ");
}

void json_literal_field(struct buf *out, const char *key, const char *literal)
{
    json_key(out, key);
    buf_puts(out, literal);
}

void json_string_field(struct buf *out, const char *key, struct str text)
{
    json_key(out, key);
    json_string(out, text);
}

void json_nullable_field(struct buf *out, const char *key, struct str text)
{
    if (text.ptr)
        json_string_field(out, key, text);
    else
        json_literal_field(out, key, "null");
}

void json_field_unless_empty(struct buf *out, const char *key, struct str text)
{
    json_nullable_field(out, key, text.len ? text : STR_NONE);
}

void json_bool_field(struct buf *out, const char *key, bool value)
{
    json_literal_field(out, key, value ? "true" : "false");
}

void json_number_field(struct buf *out, const char *key, uint64_t value)
{
    json_key(out, key);
    buf_add_u64(out, value);
}

void json_number_field_if(struct buf *out, const char *key, uint64_t value, bool known)
{
    if (known)
        json_number_field(out, key, value);
    else
        json_literal_field(out, key, "null");
}

void json_strings_field(struct buf *out, const char *key, const struct str *texts, size_t count)
{
    json_literal_field(out, key, "[");
    for (size_t i = 0; i < count; i++) {
        buf_puts(out, i ? ", " : "");
        json_string(out, texts[i]);
    }
    buf_putc(out, ']');
}

void json_digest_field(struct buf *out, const struct sha256 *digest)
{
    json_literal_field(out, "sha256", digest ? "\"" : "null");
    if (digest) {
        buf_add_hex(out, digest->bytes, sizeof digest->bytes);
        buf_putc(out, '"');
    }
}

void json_item(struct buf *out, size_t index, size_t depth)
{
    buf_puts(out, index ? ",\n" : "\n");
    buf_fill(out, ' ', depth);
}
