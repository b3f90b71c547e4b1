#include "compare/gzip.h"

#include "archive/gzip.h"

enum {
    ALWAYS_UNPACKED = 256 << 10,
};

struct gzip_side {
    const struct member *member;
    const struct content *content;
    struct gunzipped gzip;
};

static bool may_hold_text(const struct gzip_side *side)
{
    return !side->member ||
           (side->content->state == CONTENT_WHOLE && starts_as_gzip(side->content->bytes));
}

static void remark(struct buf *note, const char *text)
{
    buf_puts(note, note->len ? "; " : "");
    buf_puts(note, text);
}

/*
 * A member is compressed twice, so a few bytes of a wheel could cost the whole text limit, again
 * and again. It may grow only as much as a member that is compressed once.
 */
static uint64_t fair_size(const struct member *member)
{
    return (uint64_t)member->packed.len * DEFLATE_MAX_RATIO + ALWAYS_UNPACKED;
}

static bool unpack(struct gzip_side *side, const struct limits *limits, struct buf *note)
{
    if (!side->member)
        return true;
    bool is_bomb = fair_size(side->member) < limits->text_bytes;
    uint64_t limit = is_bomb ? fair_size(side->member) : limits->text_bytes;
    enum gunzip_state state =
        gunzip(side->content->bytes, limit < SIZE_MAX ? (size_t)limit : SIZE_MAX, &side->gzip);
    if (state == GUNZIP_DAMAGED)
        remark(note, "not decompressed: damaged gzip data");
    else if (state == GUNZIP_TOO_LARGE && is_bomb)
        remark(note, "not decompressed: it grows more than a thousandfold");
    else if (state == GUNZIP_TOO_LARGE)
        remark(note, "not decompressed: larger than whl.maxTextBytes");
    return state == GUNZIP_TEXT;
}

/* Says what the member holds, or what changed in it, that the text does not show. */
static void remark_on_wrapping(const struct gzip_side *old, const struct gzip_side *new,
                               struct buf *note)
{
    if (old->member && new->member) {
        if (str_eq(buf_str(&old->gzip.text), buf_str(&new->gzip.text)))
            remark(note, "same text when decompressed");
        if (!str_eq(buf_str(&old->gzip.headers), buf_str(&new->gzip.headers)))
            remark(note, "gzip header differs");
        else if (!str_eq(buf_str(&old->gzip.dates), buf_str(&new->gzip.dates)))
            remark(note, "gzip date differs");
    }
    if (!str_eq(old->gzip.trailing, new->gzip.trailing)) {
        remark(note, "other bytes after the gzip data: ");
        buf_printf(note, "%zu → %zu", old->gzip.trailing.len, new->gzip.trailing.len);
    }
}

static void compare_texts(struct member_change *change, const struct gzip_side *old,
                          const struct gzip_side *new, const struct lines_options *options,
                          struct arena *arena, struct buf *note)
{
    struct lines_result result;
    const char *obstacle =
        lines_compare(buf_str(&old->gzip.text), buf_str(&new->gzip.text), options, arena, &result);
    if (obstacle) {
        remark(note, "decompressed text not compared: ");
        buf_puts(note, obstacle);
        return;
    }
    change->has_view = true;
    change->view = result.hunks;
    change->view_label = STR("decompressed");
}

void gzip_view(struct pair *pair, const struct lines_options *options, struct arena *arena)
{
    struct gzip_side old = {pair->old, &pair->old_content}, new = {pair->new, &pair->new_content};
    if (!may_hold_text(&old) || !may_hold_text(&new))
        return;
    struct buf note = {0};
    buf_add(&note, pair->change->note);
    if (unpack(&old, &options->limits, &note) && unpack(&new, &options->limits, &note)) {
        compare_texts(pair->change, &old, &new, options, arena, &note);
        remark_on_wrapping(&old, &new, &note);
    }
    if (note.len)
        pair->change->note = arena_str(arena, buf_str(&note));
    buf_release(&note);
    gunzipped_release(&old.gzip);
    gunzipped_release(&new.gzip);
}
