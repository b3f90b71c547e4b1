/* Bidirectional controls in added lines: they make source read otherwise than it runs. */
#include "review/check.h"

/* What one member has of them. */
struct sightings {
    size_t lines;
    struct line_span span;
    uint32_t first_code;
};

/* The first embedding, override or isolate control (U+202A to U+202E, U+2066 to U+2069), or 0. */
static uint32_t find_control(struct str text)
{
    for (struct str before; str_cut(text, '\xe2', &before, &text) && text.len >= 2;) {
        uint8_t second = (uint8_t)text.ptr[0], third = (uint8_t)text.ptr[1];
        if ((second == 0x80 && third >= 0xaa && third <= 0xae) ||
            (second == 0x81 && third >= 0xa6 && third <= 0xa9))
            return 0x2000 | (second & 0x3fU) << 6 | (third & 0x3fU);
    }
    return 0;
}

static struct sightings in_added_lines(struct hunks hunks)
{
    struct sightings found = {0};
    for (size_t i = 0; i < hunks.len; i++) {
        for (struct line_walk at = hunk_walk(&hunks.items[i]); at.line; line_walk_next(&at)) {
            uint32_t code = at.line->origin == '+' ? find_control(line_text(at.line)) : 0;
            if (code && found.lines++ == 0) {
                found.span.first = at.number[NEW];
                found.first_code = code;
            }
            if (code)
                found.span.last = at.number[NEW];
        }
    }
    return found;
}

static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(struct sightings));
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    /* Translations into Arabic or Hebrew need them, and are no source. */
    const struct str *texts = pair->text.sides;
    if (!pair->new || !pair->text.exist || pair->new->place.language == LANGUAGE_MESSAGES ||
        !find_control(texts[NEW]))
        return;

    /* Compared afresh, because the options may have asked for no hunks, or for -w. */
    struct lines_options options = {.limits = inspection->review->lines.limits};
    struct arena arena = {0};
    struct lines_result lines;
    struct sightings *sightings = state;
    if (!lines_compare(texts[OLD], texts[NEW], &options, &arena, &lines))
        sightings[pair->index] = in_added_lines(lines.hunks);
    arena_release(&arena);
}

static void conclude(void *state, struct review *review)
{
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct sightings *found = (const struct sightings *)state + i;
        if (!found->lines)
            continue;
        struct str path = review->pairs[i].new->path;
        struct finding finding = {
            .id = FINDING_BIDI_CONTROL,
            .member = path,
            .subject = path,
            .new = arena_printf(&review->scratch, "U+%04X", found->first_code),
            .new_lines = found->span,
        };
        review_add(review, finding, "%.*s: %zu added line%s, first %s on line %u", STR_ARG(path),
                   found->lines, plural(found->lines), finding.new.ptr, found->span.first);
    }
}

const struct check check_bidi = {start, inspect, conclude};
