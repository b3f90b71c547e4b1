#include "render/text/printer.h"

#include "render/escape.h"

struct printer printer_make(struct out *out, const struct render_options *options,
                            const char *indent)
{
    return (struct printer){out, options, indent, .layout = {.find_words = options->color}};
}

void printer_release(struct printer *printer)
{
    buf_release(&printer->label);
    layout_release(&printer->layout);
}

const char *printer_color(const struct printer *printer, enum color_slot slot)
{
    return printer_style(printer, printer->options->colors[slot]);
}

const char *printer_style(const struct printer *printer, const char *sequence)
{
    return printer->options->color && sequence ? sequence : "";
}

void printer_reset(struct printer *printer, const char *color)
{
    if (*color)
        buf_puts(&printer->out->buf, "\033[m");
}

void printer_put(struct printer *printer, const char *color, struct str text)
{
    buf_puts(&printer->out->buf, color);
    escape_text(&printer->out->buf, text);
    printer_reset(printer, color);
}

void printer_put_label(struct printer *printer, const char *color)
{
    printer_put(printer, color, buf_str(&printer->label));
    printer->label.len = 0;
}

void printer_start(struct printer *printer, size_t depth)
{
    buf_puts(&printer->out->buf, printer->indent);
    buf_fill(&printer->out->buf, ' ', 2 * depth);
}

void printer_end(struct printer *printer)
{
    buf_putc(&printer->out->buf, '\n');
    out_sync(printer->out);
}

void printer_line(struct printer *printer, size_t depth, const char *color, struct str text)
{
    printer_start(printer, depth);
    printer_put(printer, color, text);
    printer_end(printer);
}

void printer_blank_line(struct printer *printer)
{
    printer_line(printer, 0, "", STR_NONE);
}

void printer_put_counts(struct printer *printer, struct counts counts)
{
    buf_putc(&printer->label, '+');
    buf_add_u64(&printer->label, counts.added);
    printer_put_label(printer, printer_color(printer, COLOR_NEW));
    buf_putc(&printer->out->buf, ' ');
    buf_putc(&printer->label, '-');
    buf_add_u64(&printer->label, counts.deleted);
    printer_put_label(printer, printer_color(printer, COLOR_OLD));
}

void printer_start_heading(struct printer *printer, const char *format, ...)
{
    printer_start(printer, 0);
    va_list args;
    va_start(args, format);
    buf_vprintf(&printer->label, format, args);
    va_end(args);
    printer_put_label(printer, printer_style(printer, BOLD));
}

void printer_end_with_label(struct printer *printer, const char *color)
{
    printer_put_label(printer, color);
    printer_end(printer);
}
