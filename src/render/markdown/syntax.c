#include "render/markdown/syntax.h"

#include "base/alloc.h"
#include "render/escape.h"
#include "render/reader/labels.h"

enum {
    /* Parsers stop counting backticks at some point, after which no delimiter is long enough. */
    LONGEST_RUN = 16,
    LONGEST_SPAN = 4000,
};

static size_t longest_run(struct str text)
{
    size_t longest = 0;
    for (size_t i = 0, run = 0; i < text.len; i++) {
        run = text.ptr[i] == '`' ? run + 1 : 0;
        longest = max_size(longest, run);
    }
    return min_size(longest, LONGEST_RUN);
}

static void add_verbatim(struct buf *out, struct str text, bool in_table)
{
    for (size_t i = 0, run = 0; i < text.len; i++) {
        run = text.ptr[i] == '`' ? run + 1 : 0;
        if (run > LONGEST_RUN) {
            buf_puts(out, "<60>");
            run = 0;
        } else if (in_table && text.ptr[i] == '|') {
            /* Parsers disagree on whether two backslashes still guard a bar. */
            buf_puts(out, i && text.ptr[i - 1] == '\\' ? "<7C>" : "\\|");
        } else {
            buf_putc(out, text.ptr[i]);
        }
    }
}

static void add_span(struct buf *out, struct str text, bool in_table)
{
    if (!text.len)
        return;
    struct buf shortened = {0}, escaped = {0};
    label_shortened(&shortened, text, LONGEST_SPAN);
    escape_text(&escaped, buf_str(&shortened));
    size_t ticks = longest_run(buf_str(&escaped)) + 1;
    bool padded = ticks > 1 || escaped.ptr[0] == ' ' || escaped.ptr[escaped.len - 1] == '\\';
    buf_fill(out, '`', ticks);
    buf_fill(out, ' ', padded);
    add_verbatim(out, buf_str(&escaped), in_table);
    buf_fill(out, ' ', padded);
    buf_fill(out, '`', ticks);
    buf_release(&shortened);
    buf_release(&escaped);
}

void markdown_code(struct buf *out, struct str text)
{
    add_span(out, text, false);
}

void markdown_cell(struct buf *out, struct str text)
{
    add_span(out, text, true);
}

/* Forges link "www.x", "GH-1" and what looks like a commit id, none of which has a sign. */
static bool is_plain_word(struct str word)
{
    str_eat_end(&word, STR(":"));
    if (word.len >= 7 && ascii_is_digit(word.ptr[0]) && str_find_byte(word, ',') == STR_NOT_FOUND)
        return false;
    for (size_t i = 0; i < word.len; i++) {
        struct str rest = str_skip(word, i);
        if (str_eq_nocase(str_head(rest, 4), STR("www.")) ||
            (i && ascii_is_digit(word.ptr[i]) &&
             (ascii_is_alpha(word.ptr[i - 1]) || word.ptr[i - 1] == '-')))
            return false;
        if (!ascii_is_alnum(word.ptr[i]) &&
            str_find_byte(STR(",.;()=\"'-"), word.ptr[i]) == STR_NOT_FOUND)
            return false;
    }
    return true;
}

void markdown_sentence(struct buf *out, struct str text)
{
    struct str start = text, word;
    str_eat(&start, STR("--"));
    bool plain = start.len && ascii_is_alpha(start.ptr[0]) && text.len <= LONGEST_SPAN;
    for (struct str rest = text; plain && str_next(&rest, ' ', &word);)
        plain = is_plain_word(word);
    if (plain)
        buf_add(out, text);
    else
        markdown_code(out, text);
}

void markdown_table_row(struct buf *out, const struct table *table, size_t row)
{
    const struct cell *cells = &table->cells.items[row * table->columns];
    buf_puts(out, row ? "|" : "\n|");
    for (const struct cell *cell = cells; cell < cells + table->columns; cell++) {
        buf_puts(out, cell->kind == CELL_WARNING ? " **" : " ");
        (cell->kind == CELL_NAME ? markdown_cell : buf_add)(out, cell->text);
        buf_puts(out, cell->kind == CELL_WARNING ? "** |" : " |");
    }
    buf_puts(out, row ? "\n" : "\n|");
    for (size_t i = 0; !row && i < table->columns; i++)
        buf_puts(out, cells[i].kind == CELL_NUMBER ? "--:|" : "---|");
    buf_puts(out, row ? "" : "\n");
}

void markdown_fence(struct buf *out, struct str lines)
{
    size_t ticks = max_size(3, longest_run(lines) + 1);
    buf_fill(out, '`', ticks);
    buf_puts(out, "diff\n");
    add_verbatim(out, lines, false);
    buf_fill(out, '`', ticks);
    buf_putc(out, '\n');
}
