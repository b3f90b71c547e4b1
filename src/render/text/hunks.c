/* Hunks in the text format. */
#include "render/escape.h"
#include "render/git_syntax.h"
#include "render/text/printer.h"

#define REVERSE "\033[7m"
#define NO_REVERSE "\033[27m"

static void put_piece(struct printer *printer, const struct piece *piece, const char *color)
{
    struct buf *out = &printer->out->buf;
    if (piece->kind == PIECE_PLAIN) {
        escape_text(out, piece->text);
    } else if (piece->kind == PIECE_CHANGED) {
        buf_puts(out, printer_style(printer, REVERSE));
        escape_text(out, piece->text);
        buf_puts(out, printer_style(printer, NO_REVERSE));
    } else {
        buf_puts(out, printer_style(printer, DIM));
        label_gap(out, piece);
        printer_reset(printer, printer_style(printer, DIM));
        buf_puts(out, color);
    }
}

static size_t trailing_blanks(struct str text)
{
    size_t len = text.len;
    while (len && (text.ptr[len - 1] == ' ' || text.ptr[len - 1] == '\t'))
        len--;
    return text.len - len;
}

void text_hunk_line(struct printer *printer, const struct shown_line *line)
{
    struct buf *out = &printer->out->buf;
    const char *color = printer_color(printer, line->origin == '+'   ? COLOR_NEW
                                               : line->origin == '-' ? COLOR_OLD
                                                                     : COLOR_CONTEXT);
    if (*color)
        buf_puts(out, color);
    buf_putc(out, line->origin);
    for (size_t i = 0; i < line->piece_count; i++)
        put_piece(printer, &printer->layout.pieces.items[line->first_piece + i], color);
    struct str rest = line->piece_count ? STR_NONE : line->text;
    size_t blanks = printer->options->color && line->origin == '+' ? trailing_blanks(rest) : 0;
    escape_text(out, str_head(rest, rest.len - blanks));
    printer_reset(printer, color);
    if (blanks)
        printer_put(printer, printer_color(printer, COLOR_WHITESPACE),
                    str_skip(rest, rest.len - blanks));
}

static size_t digit_count(uint64_t number)
{
    size_t count = 1;
    while (number /= 10)
        count++;
    return count;
}

static void put_number(struct buf *out, uint32_t number, size_t width)
{
    buf_fill(out, ' ', width - min_size(width, number ? digit_count(number) : 0));
    if (number)
        buf_add_u64(out, number);
    buf_putc(out, ' ');
}

static void put_numbers(struct printer *printer, const struct shown_line *line, size_t width)
{
    buf_puts(&printer->out->buf, printer_style(printer, DIM));
    put_number(&printer->out->buf, line->old_number, width);
    put_number(&printer->out->buf, line->new_number, width);
    printer_reset(printer, printer_style(printer, DIM));
}

static void put_hunk(struct printer *printer, const struct hunk *hunk, size_t number_width,
                     bool quiet)
{
    struct buf *out = &printer->out->buf;
    layout_hunk(&printer->layout, hunk);
    const char *color = quiet ? printer_style(printer, DIM) : printer_color(printer, COLOR_FRAG);
    buf_puts(out, color);
    git_add_hunk_range(out, hunk);
    printer_reset(printer, color);
    if (printer->label.len) {
        buf_putc(out, ' ');
        printer_put_label(printer, quiet ? color : printer_color(printer, COLOR_FUNC));
    }
    printer_end(printer);
    for (size_t i = 0; i < printer->layout.lines.len; i++) {
        const struct shown_line *line = &printer->layout.lines.items[i];
        if (number_width)
            put_numbers(printer, line, number_width);
        text_hunk_line(printer, line);
        if (line->no_newline)
            buf_puts(out, "\n" NO_NEWLINE_MARKER);
        printer_end(printer);
    }
}

void text_hunk(struct printer *printer, const struct hunk *hunk)
{
    put_hunk(printer, hunk, 0, false);
}

/* Whether only hidden lines part the two, so that the header should not catch the eye. */
static bool goes_on(const struct hunk *before, const struct hunk *hunk)
{
    return before->lines[before->line_count - 1].origin != ' ' && hunk->lines->origin != ' ' &&
           str_eq(before->function, hunk->function);
}

/* Two digests have no words in common but by chance. */
static void put_digests(struct printer *printer, const struct member_change *change)
{
    struct arena arena = {0};
    struct hunk hunk = digest_hunk(change, &arena);
    buf_add(&printer->label, hunk.function);
    printer->layout.find_words = false;
    text_hunk(printer, &hunk);
    printer->layout.find_words = printer->options->color;
    arena_release(&arena);
}

static size_t number_width(const struct hunk *last)
{
    return max_size(4, digit_count(max_size(last->old_start, last->new_start) + last->line_count));
}

void text_member_hunks(struct printer *printer, const struct shown_body *body)
{
    const struct member_change *change = body->change;
    if (body->with_digests)
        put_digests(printer, change);
    const struct hunks *hunks = &body->hunks;
    printer->layout.keep_changes = change->body.label.len > 0;
    for (size_t i = 0; i < hunks->len && !printer->out->error; i++) {
        label_hunk(&printer->label, change, &hunks->items[i]);
        put_hunk(printer, &hunks->items[i],
                 printer->options->line_numbers ? number_width(&hunks->items[hunks->len - 1]) : 0,
                 i && change->body.context && goes_on(&hunks->items[i - 1], &hunks->items[i]));
    }
}
