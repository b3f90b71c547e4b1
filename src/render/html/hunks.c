/*
 * Hunks in HTML. Lines go out in chunks, which the browser lays out only when they come into view;
 * that is what keeps a page of 100,000 lines quick.
 */
#include "render/git_syntax.h"
#include "render/html/markup.h"
#include "render/html/page.h"

enum {
    CHUNK_LINES = 100,  /* a chunk ends at the first good place after so many */
    LARGEST_BLOCK = 400 /* a larger changed block is dealt out in turns, to keep partners close */
};

struct chunker {
    struct page *page;
    const char *id;
    struct buf lines;
    size_t count, height; /* its lines, and those that show when the page opens */
    uint8_t *roles;       /* of each line, as bits; NULL if the hunk has only one */
};

static void end_chunk(struct chunker *chunker)
{
    struct out *out = chunker->page->out;
    if (!chunker->count)
        return;
    buf_printf(&out->buf, "<div class=\"lines\" style=\"--n:%zu\">\n", chunker->height);
    buf_add(&out->buf, buf_str(&chunker->lines));
    buf_puts(&out->buf, "</div>\n");
    chunker->lines.len = chunker->count = chunker->height = 0;
    out_sync(out);
}

static void put_line_id(struct buf *out, const char *id, const struct shown_line *line)
{
    buf_puts(out, id);
    buf_putc(out, line->new_number ? 'R' : 'L');
    buf_add_u64(out, line->new_number ? line->new_number : line->old_number);
}

static void put_number(struct buf *out, const char *attribute, uint32_t number)
{
    if (number) {
        buf_puts(out, attribute);
        buf_add_u64(out, number);
    }
}

static void put_piece(struct buf *out, const struct piece *piece)
{
    if (piece->kind == PIECE_PLAIN) {
        html_text(out, piece->text);
    } else if (piece->kind == PIECE_CHANGED) {
        buf_puts(out, "<mark>");
        html_text(out, piece->text);
        buf_puts(out, "</mark>");
    } else {
        buf_puts(out, "<small>");
        label_gap(out, piece);
        buf_puts(out, "</small>");
    }
}

/* The style draws numbers and sign, so that they are not copied with the code. */
static void put_line(struct chunker *chunker, size_t index)
{
    const struct shown_line *line = &chunker->page->layout.lines.items[index];
    unsigned roles = chunker->roles ? chunker->roles[index] : 0;
    struct buf *out = &chunker->lines;
    buf_puts(out, line->origin == '+'   ? "<p class=add"
                  : line->origin == '-' ? "<p class=del"
                  : line->folded        ? "<p class=folded"
                                        : "<p");
    html_roles(out, roles);
    if (line->partner != NO_PARTNER)
        buf_puts(out, " data-pair");
    if (chunker->id) {
        buf_puts(out, " id=");
        put_line_id(out, chunker->id, line);
        buf_puts(out, "><a tabindex=-1 href=#");
        put_line_id(out, chunker->id, line);
    } else {
        buf_puts(out, "><a");
    }
    put_number(out, " data-old=", line->old_number);
    put_number(out, " data-new=", line->new_number);
    buf_puts(out, "></a>");
    for (size_t i = 0; i < line->piece_count; i++)
        put_piece(out, &chunker->page->layout.pieces.items[line->first_piece + i]);
    if (!line->piece_count)
        html_text(out, line->text);
    if (line->no_newline)
        buf_puts(out, "<small>" NO_NEWLINE_MARKER "</small>");
    buf_puts(out, "</p>");
    chunker->count++;
    chunker->height += !roles || roles & chunker->page->roles_on;
}

static void put_lines(struct chunker *chunker, size_t first, size_t end)
{
    for (size_t i = first; i < end; i++)
        put_line(chunker, i);
}

static void put_block(struct chunker *chunker, struct block block)
{
    const struct shown_line *lines = chunker->page->layout.lines.items;
    size_t turn = block.end - block.first > LARGEST_BLOCK ? CHUNK_LINES : LARGEST_BLOCK;
    for (size_t old = block.first, new = block.middle; old < block.middle || new < block.end;) {
        size_t old_first = old, new_first = new;
        for (size_t row = 0; row < turn && (old < block.middle || new < block.end); row++) {
            bool old_alone = (old < block.middle) && lines[old].partner == NO_PARTNER;
            bool new_alone = (new < block.end) && lines[new].partner == NO_PARTNER;
            old += old_alone || !new_alone;
            new += new_alone || !old_alone;
        }
        put_lines(chunker, old_first, old);
        put_lines(chunker, new_first, new);
        if (chunker->count >= CHUNK_LINES)
            end_chunk(chunker);
    }
}

/* A changed line goes with its own role, and context with those of the changes near it. */
static uint8_t *roles_of_lines(const struct layout *layout, unsigned context)
{
    const struct shown_line *lines = layout->lines.items;
    size_t count = layout->lines.len;
    uint8_t *roles = xcalloc(count, 1);
    for (size_t pass = 0; pass < 2; pass++) {
        size_t reach[ROLE_COUNT] = {0};
        for (size_t step = 0; step < count; step++) {
            size_t i = pass ? count - 1 - step : step;
            if (lines[i].origin != ' ') {
                reach[lines[i].role] = step + 1 + context;
                roles[i] = (uint8_t)(1U << lines[i].role);
            }
            for (enum role role = 0; lines[i].origin == ' ' && role < ROLE_COUNT; role++)
                roles[i] |= (uint8_t)((step < reach[role]) << role);
        }
    }
    return roles;
}

void html_hunk(struct page *page, const struct hunk *hunk, const char *id, unsigned context)
{
    struct buf *out = &page->out->buf;
    layout_hunk(&page->layout, hunk);
    unsigned roles = 0;
    for (size_t i = 0; id && i < hunk->line_count; i++)
        roles |= hunk->lines[i].origin == ' ' ? 0 : 1U << hunk->lines[i].role;
    buf_puts(out, "<div");
    html_roles(out, roles);
    buf_puts(out, "><div class=\"hunk\" tabindex=\"-1\"><span>");
    git_add_hunk_range(out, hunk);
    page_put_label(page, "</span> ", "</div>\n");
    struct chunker chunker = {page, id};
    if (roles & (roles - 1))
        chunker.roles = roles_of_lines(&page->layout, context);
    for (size_t at = 0; at < page->layout.lines.len;) {
        struct block block = layout_block(&page->layout, at);
        put_block(&chunker, block);
        if (block.end == at)
            put_lines(&chunker, at, at + 1);
        if (chunker.count >= CHUNK_LINES)
            end_chunk(&chunker);
        at = max_size(block.end, at + 1);
    }
    end_chunk(&chunker);
    buf_puts(out, "</div>");
    buf_release(&chunker.lines);
    free(chunker.roles);
}

static void put_digest(struct page *page, const char *start, const struct member_side *side)
{
    if (side->path.ptr) {
        label_content(&page->label, side);
        page_put_label(page, start, "</dd>");
    }
}

void html_member_hunks(struct page *page, const struct shown_body *body, const char *id)
{
    const struct member_change *change = body->change;
    if (body->with_digests) {
        buf_puts(&page->out->buf, "<dl class=\"digests\">");
        put_digest(page, "<dt>old</dt><dd>", &change->old);
        put_digest(page, "<dt>new</dt><dd>", &change->new);
        buf_puts(&page->out->buf, "</dl>\n");
    }
    const struct hunks *hunks = &body->hunks;
    page->layout.keep_changes = change->body.label.len > 0;
    for (size_t i = 0; i < hunks->len && !page->out->error; i++) {
        label_hunk(&page->label, change, &hunks->items[i]);
        html_hunk(page, &hunks->items[i], id, change->body.context);
    }
    page->layout.keep_changes = false;
}
