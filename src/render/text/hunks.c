/* Hunks in the text format. */
#include "render/escape.h"
#include "render/git_syntax.h"
#include "render/text/pen.h"

#define DIM "\033[2m"
#define REVERSE "\033[7m"
#define NO_REVERSE "\033[27m"

static void put_piece(struct pen *pen, const struct piece *piece, const char *color)
{
    struct buf *out = &pen->out->buf;
    if (piece->kind == PIECE_PLAIN) {
        escape_text(out, piece->text);
    } else if (piece->kind == PIECE_CHANGED) {
        buf_puts(out, pen_style(pen, REVERSE));
        escape_text(out, piece->text);
        buf_puts(out, pen_style(pen, NO_REVERSE));
    } else {
        buf_puts(out, pen_style(pen, DIM));
        label_gap(out, piece);
        pen_reset(pen, pen_style(pen, DIM));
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

void text_hunk_line(struct pen *pen, const struct shown_line *line)
{
    struct buf *out = &pen->out->buf;
    const char *color = pen_color(pen, line->origin == '+'   ? COLOR_NEW
                                       : line->origin == '-' ? COLOR_OLD
                                                             : COLOR_CONTEXT);
    if (*color)
        buf_puts(out, color);
    buf_putc(out, line->origin);
    for (size_t i = 0; i < line->piece_count; i++)
        put_piece(pen, &pen->layout.pieces.items[line->first_piece + i], color);
    struct str rest = line->piece_count ? STR_NONE : line->text;
    size_t blanks = pen->options->color && line->origin == '+' ? trailing_blanks(rest) : 0;
    escape_text(out, str_head(rest, rest.len - blanks));
    pen_reset(pen, color);
    if (blanks)
        pen_put(pen, pen_color(pen, COLOR_WHITESPACE), str_skip(rest, rest.len - blanks));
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

static void put_numbers(struct pen *pen, const struct shown_line *line, size_t width)
{
    buf_puts(&pen->out->buf, pen_style(pen, DIM));
    put_number(&pen->out->buf, line->old_number, width);
    put_number(&pen->out->buf, line->new_number, width);
    pen_reset(pen, pen_style(pen, DIM));
}

void text_hunk(struct pen *pen, const struct hunk *hunk, size_t number_width)
{
    struct buf *out = &pen->out->buf;
    layout_hunk(&pen->layout, hunk);
    buf_puts(out, pen_color(pen, COLOR_FRAG));
    git_add_hunk_range(out, &pen->layout.range);
    pen_reset(pen, pen_color(pen, COLOR_FRAG));
    if (pen->label.len) {
        buf_putc(out, ' ');
        pen_put_label(pen, pen_color(pen, COLOR_FUNC));
    }
    pen_end(pen);
    for (size_t i = 0; i < pen->layout.lines.len; i++) {
        const struct shown_line *line = &pen->layout.lines.items[i];
        if (number_width)
            put_numbers(pen, line, number_width);
        text_hunk_line(pen, line);
        if (line->no_newline)
            buf_puts(out, "\n" NO_NEWLINE_MARKER);
        pen_end(pen);
    }
}

/* Two digests have no words in common but by chance. */
static void put_digests(struct pen *pen, const struct member_change *change)
{
    struct arena arena = {0};
    struct hunk hunk = digest_hunk(change, &arena);
    buf_add(&pen->label, hunk.function);
    pen->layout.find_words = false;
    text_hunk(pen, &hunk, 0);
    pen->layout.find_words = pen->options->color;
    arena_release(&arena);
}

static size_t number_width(const struct hunk *last)
{
    return max_size(4, digit_count(max_size(last->old_start, last->new_start) + last->line_count));
}

void text_member_hunks(struct pen *pen, const struct member_change *change)
{
    if (shows_digests(change))
        put_digests(pen, change);
    const struct hunks *hunks = shown_hunks(change);
    pen->layout.keep_changes = change->view_label.len > 0;
    for (size_t i = 0; i < hunks->len && !pen->out->error; i++) {
        label_hunk(&pen->label, change, &hunks->items[i]);
        text_hunk(pen, &hunks->items[i],
                  pen->options->line_numbers ? number_width(&hunks->items[hunks->len - 1]) : 0);
    }
}
