#include "render/reader/layout.h"

#include "render/escape.h"
#include "render/reader/labels.h"

/* How much of a long line is kept. */
enum {
    CONTEXT_BYTES = 60,   /* on either side of a change */
    SPAN_END_BYTES = 900, /* at either end of one change */
    LINE_BYTES = 20000,   /* in all */
    PADDING_BYTES = 200,  /* so many blanks in a row would push what follows off the screen */
    SMALLEST_GAP = 40,    /* a shorter run is no longer than its stand-in */
};

static bool ends_in_crlf(const struct line *line)
{
    return line_content(line).len < line->len;
}

static bool has_mixed_endings(const struct hunk *hunk)
{
    bool seen[2] = {false, false};
    for (size_t i = 0; i < hunk->line_count; i++)
        if (!hunk->lines[i].no_newline)
            seen[ends_in_crlf(&hunk->lines[i])] = true;
    return seen[0] && seen[1];
}

/* Returns whether a line is long. */
static bool add_lines(struct layout *layout, const struct hunk *hunk)
{
    bool mixed = has_mixed_endings(hunk), any_long = false;
    for (struct line_walk at = hunk_walk(hunk); at.line; line_walk_next(&at)) {
        const struct line *line = at.line;
        bool hide_return = ends_in_crlf(line) && (!mixed || line->origin == ' ');
        VEC_PUSH(&layout->lines, (struct shown_line){
                                     .text = {line->ptr, line->len - hide_return},
                                     .old_number = line->origin == '+' ? 0 : at.number[OLD],
                                     .new_number = line->origin == '-' ? 0 : at.number[NEW],
                                     .partner = NO_PARTNER,
                                     .origin = line->origin,
                                     .role = line->role,
                                     .no_newline = line->no_newline,
                                     .folded = line->origin == ' ' && line->hidden,
                                 });
        any_long |= line->len > LONG_LINE_BYTES;
    }
    return any_long;
}

static void add_piece(struct layout *layout, enum piece_kind kind, struct str text)
{
    if (text.len)
        VEC_PUSH(&layout->pieces, (struct piece){kind, text});
}

/* Keeps about `head` and `tail` bytes as `kind`, with a `gap` between. Returns the bytes kept. */
static size_t add_ends(struct layout *layout, struct str text, size_t head, size_t tail,
                       enum piece_kind kind, enum piece_kind gap)
{
    if (text.len <= head + tail + SMALLEST_GAP) {
        add_piece(layout, kind, text);
        return text.len;
    }
    size_t from = character_start(text, head), to = character_start(text, text.len - tail);
    add_piece(layout, kind, str_head(text, from));
    add_piece(layout, gap, str_skip(str_head(text, to), from));
    add_piece(layout, kind, str_skip(text, to));
    return head + tail;
}

/* How much of one end of a change is kept. Runs of blanks are free, lest padding crowd out code. */
static size_t end_length(struct str text, bool from_back)
{
    size_t length = 0;
    bool after_blank = false;
    for (size_t counted = 0; length < text.len && counted < SPAN_END_BYTES; length++) {
        bool blank = ascii_is_space(text.ptr[from_back ? text.len - 1 - length : length]);
        counted += !(blank && after_blank);
        after_blank = blank;
    }
    return length;
}

/* The first run of blanks that is worth leaving out; empty, at the end, if there is none. */
static struct str find_padding(struct str text)
{
    size_t start = 0, at = 0;
    for (; at < text.len; at++) {
        if (ascii_is_space(text.ptr[at]))
            continue;
        if (at - start >= PADDING_BYTES)
            break;
        start = at + 1;
    }
    return at - start >= PADDING_BYTES ? str_skip(str_head(text, at), start) : str_skip(text, at);
}

static size_t add_change(struct layout *layout, struct str text, enum piece_kind kind)
{
    if (layout->keep_changes)
        return add_ends(layout, text, text.len, 0, kind, PIECE_CUT);
    size_t shown = 0;
    while (text.len) {
        struct str padding = find_padding(text);
        struct str part = str_head(text, (size_t)(padding.ptr - text.ptr));
        shown += add_ends(layout, part, end_length(part, false), end_length(part, true), kind,
                          PIECE_CUT);
        shown += add_ends(layout, padding, 8, 8, kind, PIECE_CUT);
        text = str_skip(text, part.len + padding.len);
    }
    return shown;
}

static void add_long_pieces(struct layout *layout, struct str text, const struct word_spans *spans)
{
    size_t at = 0, shown = 0;
    for (size_t i = 0; i < spans->len; i++) {
        const struct word_span *span = &spans->items[i];
        if (shown > LINE_BYTES && !layout->keep_changes) {
            add_ends(layout, str_skip(text, at), CONTEXT_BYTES, 0, PIECE_PLAIN, PIECE_CUT);
            return;
        }
        shown += add_ends(layout, str_skip(str_head(text, span->start), at), CONTEXT_BYTES,
                          CONTEXT_BYTES, PIECE_PLAIN, PIECE_SKIPPED);
        shown +=
            add_change(layout, str_skip(str_head(text, span->end), span->start), PIECE_CHANGED);
        at = span->end;
    }
    add_ends(layout, str_skip(text, at), CONTEXT_BYTES, 0, PIECE_PLAIN, PIECE_SKIPPED);
}

static void add_short_pieces(struct layout *layout, struct str text, const struct word_spans *spans)
{
    size_t at = 0;
    for (size_t i = 0; i < spans->len; i++) {
        const struct word_span *span = &spans->items[i];
        add_piece(layout, PIECE_PLAIN, str_skip(str_head(text, span->start), at));
        add_piece(layout, PIECE_CHANGED, str_skip(str_head(text, span->end), span->start));
        at = span->end;
    }
    add_piece(layout, PIECE_PLAIN, str_skip(text, at));
}

static bool is_long(const struct shown_line *line)
{
    return line->text.len > LONG_LINE_BYTES;
}

/* `spans` is NULL for a long line that has no partner. */
static void set_pieces(struct layout *layout, struct shown_line *line,
                       const struct word_spans *spans)
{
    line->first_piece = (uint32_t)layout->pieces.len;
    if (spans)
        (is_long(line) ? add_long_pieces : add_short_pieces)(layout, line->text, spans);
    else if (line->origin == ' ' && !line->folded)
        add_ends(layout, line->text, 2 * CONTEXT_BYTES, 0, PIECE_PLAIN, PIECE_SKIPPED);
    else
        add_change(layout, line->text, PIECE_PLAIN);
    line->piece_count = (uint32_t)layout->pieces.len - line->first_piece;
}

static void compare_lines(struct layout *layout, size_t old_index, size_t new_index)
{
    struct shown_line *old = &layout->lines.items[old_index];
    struct shown_line *new = &layout->lines.items[new_index];
    old->partner = (uint32_t)new_index;
    new->partner = (uint32_t)old_index;
    if (!layout->find_words && !is_long(old) && !is_long(new))
        return;
    if (words_compare(&layout->words, old->text, new->text)) {
        set_pieces(layout, old, &layout->words.old);
        set_pieces(layout, new, &layout->words.new);
    }
}

static void compare_block(struct layout *layout, struct block block)
{
    size_t first = block.first, middle = block.middle, end = block.end;
    layout->texts.len = layout->partners.len = 0;
    for (size_t i = first; i < end; i++) {
        VEC_PUSH(&layout->texts, layout->lines.items[i].text);
        VEC_PUSH(&layout->partners, NO_PARTNER);
    }
    uint32_t old_count = (uint32_t)(middle - first);
    const struct str *texts = layout->texts.items;
    align_lines(&(struct alignment){{texts, texts + old_count},
                                    {old_count, (uint32_t)(end - middle)},
                                    .min_likeness = 60},
                layout->partners.items);
    for (size_t i = 0; i < old_count; i++)
        if (layout->partners.items[i] != NO_PARTNER)
            compare_lines(layout, first + i, middle + layout->partners.items[i]);
}

static size_t end_of_run(const struct layout *layout, size_t at, char origin)
{
    while (at < layout->lines.len && layout->lines.items[at].origin == origin)
        at++;
    return at;
}

struct block layout_block(const struct layout *layout, size_t first)
{
    size_t middle = end_of_run(layout, first, '-');
    return (struct block){first, middle, end_of_run(layout, middle, '+')};
}

void layout_hunk(struct layout *layout, const struct hunk *hunk)
{
    layout->lines.len = layout->pieces.len = 0;
    bool any_long = add_lines(layout, hunk);
    if (!any_long && !layout->find_words)
        return;
    for (size_t at = 0; at < layout->lines.len;) {
        struct block block = layout_block(layout, at);
        if (block.first < block.middle && block.middle < block.end)
            compare_block(layout, block);
        at = max_size(block.end, at + 1);
    }
    for (size_t i = 0; i < layout->lines.len && any_long; i++)
        if (is_long(&layout->lines.items[i]) && !layout->lines.items[i].piece_count)
            set_pieces(layout, &layout->lines.items[i], NULL);
}

void layout_release(struct layout *layout)
{
    VEC_RELEASE(&layout->lines);
    VEC_RELEASE(&layout->pieces);
    VEC_RELEASE(&layout->texts);
    VEC_RELEASE(&layout->partners);
    words_release(&layout->words);
}

void label_gap(struct buf *out, const struct piece *piece)
{
    buf_puts(out, "[… ");
    buf_add_grouped(out, piece->text.len);
    buf_puts(out, piece->kind == PIECE_SKIPPED ? " unchanged bytes left out …]"
                                               : " bytes with changes left out …]");
}

void label_hunk(struct buf *out, const struct member_change *change, const struct hunk *hunk)
{
    if (change->body.label.len) {
        buf_putc(out, '(');
        buf_add(out, change->body.label);
        buf_puts(out, hunk->function.len ? ") " : ")");
    }
    buf_add(out, hunk->function);
}

static uint32_t add_digest_line(struct hunk *hunk, const struct member_side *side, char origin,
                                struct arena *arena)
{
    if (!side->path.ptr)
        return 0;
    struct buf text = {0};
    label_content(&text, side);
    hunk->lines[hunk->line_count++] =
        (struct line){arena_str(arena, buf_str(&text)).ptr, (uint32_t)text.len, origin};
    buf_release(&text);
    return 1;
}

struct hunk digest_hunk(const struct member_change *change, struct arena *arena)
{
    /* A hunk at line 1 has no function, so no text member can pose as this. */
    struct hunk hunk = {
        .function = change->body.kind == BODY_BINARY ? STR("(binary)") : STR("(not compared)"),
        .lines = arena_array(arena, 2, sizeof *hunk.lines),
    };
    hunk.old_start = hunk.old_count = add_digest_line(&hunk, &change->old, '-', arena);
    hunk.new_start = hunk.new_count = add_digest_line(&hunk, &change->new, '+', arena);
    return hunk;
}
