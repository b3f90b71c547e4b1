/* Members that differ only in CRLF against LF, which a diff shows as every line rewritten. */
#include "review/facts.h"

/* One side's text, as it is compared. */
struct scan {
    struct str rest;
    bool has_crlf, has_lf;
};

struct endings {
    const char *old, *new; /* NULL unless nothing else differs */
};

/* Takes a line, and says whether a line ending follows it. */
static bool take_line(struct scan *scan, struct str *line)
{
    if (!str_cut(scan->rest, '\n', line, &scan->rest))
        return false;
    *(str_eat_end(line, STR("\r")) ? &scan->has_crlf : &scan->has_lf) = true;
    return true;
}

static const char *style_of(const struct scan *scan)
{
    return !scan->has_crlf ? "LF" : scan->has_lf ? "mixed" : "CRLF";
}

static struct endings compare_endings(struct str old_text, struct str new_text)
{
    struct scan old = {old_text}, new = {new_text};
    while (old.rest.len || new.rest.len) {
        struct str old_line, new_line;
        if (take_line(&old, &old_line) != take_line(&new, &new_line) || !str_eq(old_line, new_line))
            return (struct endings){0};
    }
    return (struct endings){style_of(&old), style_of(&new)};
}

static bool is_text(const struct content *content)
{
    return content->state == CONTENT_WHOLE && !content->kind.binary;
}

static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(struct endings));
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    if (pair->same_content || !is_text(&pair->old_content) || !is_text(&pair->new_content))
        return;
    struct endings *endings = (struct endings *)state + pair->index;
    *endings = compare_endings(pair->old_content.bytes, pair->new_content.bytes);
    if (endings->old && pair->change && !pair->change->note.len)
        pair->change->note = arena_printf(inspection->kept, "only line endings: %s → %s",
                                          endings->old, endings->new);
}

static void conclude(void *state, struct review *review)
{
    const struct endings *endings = state;
    for (size_t i = 0; i < review->pair_count; i++) {
        if (!endings[i].old)
            continue;
        struct finding finding = {
            .id = FINDING_LINE_ENDINGS,
            .member = review->pairs[i].new->path,
            .subject = review->pairs[i].new->path,
            .old = str_from(endings[i].old),
            .new = str_from(endings[i].new),
            .group = arena_printf(&review->scratch, "%s → %s", endings[i].old, endings[i].new),
        };
        review_add_transition(review, finding, finding.member);
    }
}

const struct check check_line_endings = {start, inspect, conclude};
