#include "render/html/markup.h"

#include "render/escape.h"

static void add_printable(struct buf *out, struct str run)
{
    size_t start = 0;
    for (size_t i = 0; i < run.len; i++) {
        char byte = run.ptr[i];
        if (byte == '<' || byte == '>' || byte == '&') {
            buf_add(out, str_skip(str_head(run, i), start));
            buf_puts(out, byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : "&amp;");
            start = i + 1;
        }
    }
    buf_add(out, str_skip(run, start));
}

static void add_escaped(struct buf *out, struct str text, const char *before, const char *after)
{
    for (add_printable(out, take_printable(&text)); text.len;
         add_printable(out, take_printable(&text))) {
        struct character character = take_character(&text);
        if (character.visible) {
            buf_add(out, character.bytes);
        } else {
            buf_puts(out, before);
            escape_character(out, character);
            buf_puts(out, after);
        }
    }
}

void html_text(struct buf *out, struct str text)
{
    add_escaped(out, text, "<samp>&lt;", "&gt;</samp>");
}

void html_plain(struct buf *out, struct str text)
{
    add_escaped(out, text, "&lt;", "&gt;");
}
