#include "render/text/pen.h"

#include "render/escape.h"

struct pen pen_make(struct out *out, const struct render_options *options, const char *indent)
{
    return (struct pen){out, options, indent, .layout = {.find_words = options->color}};
}

void pen_release(struct pen *pen)
{
    buf_release(&pen->label);
    layout_release(&pen->layout);
}

const char *pen_color(const struct pen *pen, enum color_slot slot)
{
    return pen_style(pen, pen->options->colors[slot]);
}

const char *pen_style(const struct pen *pen, const char *sequence)
{
    return pen->options->color && sequence ? sequence : "";
}

void pen_reset(struct pen *pen, const char *color)
{
    if (*color)
        buf_puts(&pen->out->buf, "\033[m");
}

void pen_put(struct pen *pen, const char *color, struct str text)
{
    buf_puts(&pen->out->buf, color);
    escape_text(&pen->out->buf, text);
    pen_reset(pen, color);
}

void pen_put_label(struct pen *pen, const char *color)
{
    pen_put(pen, color, buf_str(&pen->label));
    pen->label.len = 0;
}

void pen_start(struct pen *pen, size_t depth)
{
    buf_puts(&pen->out->buf, pen->indent);
    buf_fill(&pen->out->buf, ' ', 2 * depth);
}

void pen_end(struct pen *pen)
{
    buf_putc(&pen->out->buf, '\n');
    out_sync(pen->out);
}

void pen_line(struct pen *pen, size_t depth, const char *color, struct str text)
{
    pen_start(pen, depth);
    pen_put(pen, color, text);
    pen_end(pen);
}

void pen_put_counts(struct pen *pen, size_t added, size_t deleted)
{
    buf_putc(&pen->label, '+');
    buf_add_u64(&pen->label, added);
    pen_put_label(pen, pen_color(pen, COLOR_NEW));
    buf_putc(&pen->out->buf, ' ');
    buf_putc(&pen->label, '-');
    buf_add_u64(&pen->label, deleted);
    pen_put_label(pen, pen_color(pen, COLOR_OLD));
}
