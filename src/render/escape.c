#include "render/escape.h"

#include <utf8proc.h>

#include "base/scan.h"

static bool is_invisible(int32_t code)
{
    /* These two only choose between the plain and the coloured form of an emoji. */
    if (code == 0xfe0e || code == 0xfe0f)
        return false;
    const utf8proc_property_t *property = utf8proc_get_property(code);
    return property->ignorable || property->category == UTF8PROC_CATEGORY_CC ||
           property->category == UTF8PROC_CATEGORY_CF ||
           property->category == UTF8PROC_CATEGORY_ZL || property->category == UTF8PROC_CATEGORY_ZP;
}

struct character take_character(struct str *text)
{
    int32_t code;
    utf8proc_ssize_t width =
        utf8proc_iterate((const uint8_t *)text->ptr, (utf8proc_ssize_t)text->len, &code);
    struct character character = {str_head(*text, 1), -1, false};
    if (width > 0)
        character = (struct character){str_head(*text, (size_t)width), code,
                                       code == '\t' || !is_invisible(code)};
    *text = str_skip(*text, character.bytes.len);
    return character;
}

struct str take_printable(struct str *text)
{
    size_t len = 0;
    for (size_t more = SCAN_BYTES; more == SCAN_BYTES && len < text->len; len += more)
        more =
            scan_first(~scan_range(scan_before(text->ptr + len, text->ptr + text->len), ' ', 95));
    struct str run = str_head(*text, len);
    *text = str_skip(*text, len);
    return run;
}

void escape_character(struct buf *out, struct character character)
{
    if (character.bytes.len == 1)
        buf_printf(out, "%02X", (uint8_t)character.bytes.ptr[0]);
    else
        buf_printf(out, "U+%04X", (unsigned)character.code);
}

void escape_text(struct buf *out, struct str text)
{
    for (buf_add(out, take_printable(&text)); text.len; buf_add(out, take_printable(&text))) {
        struct character character = take_character(&text);
        if (character.visible) {
            buf_add(out, character.bytes);
        } else {
            buf_putc(out, '<');
            escape_character(out, character);
            buf_putc(out, '>');
        }
    }
}

size_t escaped_width(struct str text)
{
    size_t width = take_printable(&text).len;
    for (; text.len; width += take_printable(&text).len) {
        struct character character = take_character(&text);
        if (character.visible)
            width += character.code == '\t' ? 1 : (size_t)utf8proc_charwidth(character.code);
        else if (character.bytes.len == 1)
            width += strlen("<1B>");
        else
            width += strlen("<U+202E>") + (character.code > 0xffff);
    }
    return width;
}

struct str head_of_width(struct str text, size_t width)
{
    size_t filled = 0, len = 0;
    for (struct str rest = text; rest.len; len = text.len - rest.len)
        if ((filled += escaped_width(take_character(&rest).bytes)) > width)
            break;
    return str_head(text, len);
}

size_t character_start(struct str text, size_t at)
{
    if (at >= text.len)
        return text.len;
    for (int back = 0; back < 3 && at > 0 && (text.ptr[at] & 0xc0) == 0x80; back++)
        at--;
    return at;
}
