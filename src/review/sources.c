/* Digests of the new side's Python source, by which the platforms of one version are compared. */
#include "base/endings.h"
#include "review/check.h"

extern const struct check check_sources;

static bool is_source(const struct member *member)
{
    return member && !member->in_dist_info && language_is_python(member->place.language);
}

static struct sha256 digest_without_line_endings(const struct content *content)
{
    return content->state == CONTENT_WHOLE ? sha256_with_lf(content->bytes, &content->digest)
                                           : content->digest;
}

static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(struct source_print));
}

static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    struct source_print *prints = state;
    if (is_source(pair->new) && pair->new_content.state != CONTENT_UNREADABLE)
        prints[pair->index] = (struct source_print){
            arena_str(inspection->kept, pair->new->path),
            digest_without_line_endings(&pair->new_content),
        };
}

static int by_path(const void *a, const void *b)
{
    return str_cmp(((const struct source_print *)a)->path, ((const struct source_print *)b)->path);
}

static void conclude(void *state, struct review *review)
{
    const struct source_print *prints = state;
    for (size_t i = 0; i < review->pair_count; i++)
        if (prints[i].path.ptr)
            VEC_PUSH(&review->report->sources, prints[i]);
    VEC_SORT(&review->report->sources, by_path);
}

const struct check check_sources = {start, inspect, conclude};
