/* What a pair of members reads as: its own text, the text in gzip data, or source with a NUL. */
#include "archive/gzip.h"
#include "compare/member.h"

enum {
    ALWAYS_UNPACKED = 256 << 10,
};

/* The files that installers read stand directly in .dist-info. */
static bool is_metadata(const struct member *member)
{
    return member->in_dist_info && str_find_byte(str_dirname(member->path), '/') == STR_NOT_FOUND;
}

/* One NUL must not hide a script that still runs. */
static bool reads_as_text(const struct member *member, const struct content *content)
{
    return content->state == CONTENT_WHOLE &&
           (!content->kind.binary || content->kind.shebang || is_metadata(member) ||
            language_is_source(member->place.language));
}

/*
 * A member is compressed twice, so a few bytes of a wheel could cost the whole text limit, again
 * and again. It may grow only as much as a member that is compressed once.
 */
static uint64_t fair_size(const struct member *member)
{
    return (uint64_t)member->packed.len * DEFLATE_MAX_RATIO + ALWAYS_UNPACKED;
}

/* False if it is no gzip data that holds text. `*obstacle` is then set if it might have been. */
static bool decompress(const struct member *member, const struct content *content,
                       const struct limits *limits, struct gunzipped *gzip, const char **obstacle)
{
    if (content->state != CONTENT_WHOLE || !starts_as_gzip(content->bytes))
        return false;
    bool is_bomb = fair_size(member) < limits->text_bytes;
    uint64_t limit = is_bomb ? fair_size(member) : limits->text_bytes;
    enum gunzip_state state =
        gunzip(content->bytes, limit < SIZE_MAX ? (size_t)limit : SIZE_MAX, gzip);
    if (state == GUNZIP_DAMAGED)
        *obstacle = "damaged gzip data";
    else if (state == GUNZIP_TOO_LARGE)
        *obstacle = is_bomb ? "it grows more than a thousandfold" : "larger than whl.maxTextBytes";
    return state == GUNZIP_TEXT;
}

/* Says what changed in the gzip data that its text does not show. */
static void remark_on_wrapping(struct member_change *change, const struct gunzipped *old,
                               const struct gunzipped *new, bool both, struct arena *arena)
{
    if (both && str_eq(buf_str(&old->text), buf_str(&new->text)))
        member_change_remark(change, arena, "same text when decompressed");
    if (both && !str_eq(buf_str(&old->headers), buf_str(&new->headers)))
        member_change_remark(change, arena, "gzip header differs");
    else if (both && !str_eq(buf_str(&old->dates), buf_str(&new->dates)))
        member_change_remark(change, arena, "gzip date differs");
    if (!str_eq(old->trailing, new->trailing))
        member_change_remark(change, arena, "other bytes after the gzip data: %zu → %zu",
                             old->trailing.len, new->trailing.len);
}

/* There are texts if the side that the pair goes by has one. The other may then be empty. */
static void read_binary(struct pair *pair, const struct limits *limits, struct arena *arena)
{
    struct texts *texts = &pair->text;
    struct gunzipped gzip[SIDE_COUNT] = {0};
    bool unpacked[SIDE_COUNT], is_text[SIDE_COUNT];
    const char *obstacle = NULL;
    for (enum side side = OLD; side <= NEW; side++) {
        const struct member *member = side_member(pair, side);
        const struct content *content = side_content(pair, side);
        unpacked[side] = decompress(member, content, limits, &gzip[side], &obstacle);
        is_text[side] = unpacked[side] || reads_as_text(member, content);
        if (is_text[side])
            texts->sides[side] = unpacked[side] ? buf_str(&gzip[side].text) : content->bytes;
    }
    texts->exist = is_text[pair->new ? NEW : OLD];
    texts->label = unpacked[OLD] || unpacked[NEW] ? "decompressed" : "as text";
    if (obstacle)
        member_change_remark(pair->change, arena, "not decompressed: %s", obstacle);
    else if (texts->exist)
        remark_on_wrapping(pair->change, &gzip[OLD], &gzip[NEW], unpacked[OLD] && unpacked[NEW],
                           arena);
    for (enum side side = OLD; side <= NEW; side++) {
        texts->memory[side] = gzip[side].text;
        gzip[side].text = (struct buf){0};
        gunzipped_release(&gzip[side]);
    }
}

void pair_read_texts(struct pair *pair, const struct limits *limits, struct arena *arena)
{
    const struct content *old = &pair->old_content, *new = &pair->new_content;
    if (pair->change->body.kind == BODY_BINARY)
        read_binary(pair, limits, arena);
    else if (!old->problem && !new->problem)
        pair->text = (struct texts){true, .sides = {old->bytes, new->bytes}};
}
