#include "parse/catalogue.h"

#include "base/cursor.h"

#define MAGIC 0x950412de

/* The next text of a table of lengths and offsets. Python wants a byte behind it. */
static struct str next_text(struct cursor *table)
{
    uint32_t length = cursor_u32(table);
    struct cursor text = cursor_at(table->data, cursor_u32(table));
    struct str bytes = cursor_bytes(&text, length);
    table->failed |= !cursor_left(&text);
    return bytes;
}

/* A text of several lines takes as many, so that a change shows alone. */
static void add_quoted(struct buf *out, struct str text)
{
    buf_puts(out, " \"");
    for (size_t i = 0; i < text.len; i++) {
        char byte = text.ptr[i];
        if (byte == '"' || byte == '\\')
            buf_putc(out, '\\');
        if (byte == '\n')
            buf_puts(out, i + 1 < text.len ? "\\n\"\n\"" : "\\n");
        else
            buf_putc(out, byte);
    }
    buf_puts(out, "\"\n");
}

static void add_field(struct buf *out, const char *name, struct str text)
{
    buf_puts(out, name);
    add_quoted(out, text);
}

static void add_message(struct buf *out, struct str id, struct str translation)
{
    struct str context, singular, plural;
    bool has_plural = str_cut(id, '\0', &singular, &plural);
    if (str_cut(singular, '\4', &context, &id)) {
        add_field(out, "msgctxt", context);
        singular = id;
    }
    add_field(out, "msgid", singular);
    if (has_plural)
        add_field(out, "msgid_plural", plural);
    else
        add_field(out, "msgstr", translation);
    for (size_t form = 0; has_plural; form++) {
        struct str text;
        has_plural = str_cut(translation, '\0', &text, &translation);
        buf_printf(out, "msgstr[%zu]", form);
        add_quoted(out, text);
    }
    buf_putc(out, '\n');
}

bool catalogue_describe(struct buf *out, struct str bytes)
{
    struct cursor header = {bytes, .big_endian = str_starts(bytes, STR("\x95"))};
    if (cursor_u32(&header) != MAGIC || cursor_u32(&header) >> 16 > 1)
        return false;
    uint32_t count = cursor_u32(&header);
    struct cursor ids = header, translations = header;
    cursor_seek(&ids, cursor_u32(&header));
    cursor_seek(&translations, cursor_u32(&header));
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        struct str id = next_text(&ids), translation = next_text(&translations);
        total += id.len + translation.len;
        if (ids.failed || translations.failed || total / 2 > bytes.len)
            return false;
        add_message(out, id, translation);
    }
    return !header.failed;
}
