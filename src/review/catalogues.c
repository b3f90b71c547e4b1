/* No finding: it gives a compiled gettext catalogue a description to compare. */
#include "parse/catalogue.h"
#include "review/check.h"

static bool has_changed_source(const struct review *review, const struct member *catalogue)
{
    struct str stem = catalogue->path;
    if (!str_eat_end(&stem, STR(".mo")))
        return false;
    struct buf path = {0};
    buf_add(&path, stem);
    buf_puts(&path, ".po");
    const struct member *old = review->old ? wheel_find(review->old, buf_str(&path)) : NULL;
    const struct member *new = wheel_find(review->new, buf_str(&path));
    buf_release(&path);
    return old && new ? old->crc != new->crc || old->size != new->size : old != new;
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    (void)state;
    const struct member *member = pair_member(pair);
    const struct review *review = inspection->review;
    if (!inspection->description_wanted || member->place.language != LANGUAGE_MESSAGES ||
        (!review->has_member_globs && has_changed_source(review, member)))
        return;
    struct texts *texts = &pair->description;
    for (enum side side = OLD; side <= NEW; side++) {
        const struct content *content = side_content(pair, side);
        if (content->state != CONTENT_ABSENT &&
            (content->size > review->lines.limits.text_bytes ||
             !catalogue_describe(&texts->memory[side], content->bytes)))
            return;
        texts->sides[side] = buf_str(&texts->memory[side]);
    }
    texts->exist = true;
    texts->label = "gettext catalogue";
}

const struct check check_catalogues = {.inspect = inspect};
