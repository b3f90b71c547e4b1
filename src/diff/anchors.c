/* A patience diff: items that occur once on each side anchor the rest, to a fixed depth. */
#include "base/map.h"
#include "diff/align.h"

enum {
    ROUNDS = 6
};

struct gap {
    struct range sides[2];
};

struct matcher {
    uint32_t *const *ids;
    uint32_t *partners;
    struct occurrences {
        uint32_t count[2];
        uint32_t new_at;
    } * seen; /* by id; all zero between gaps */
    struct anchors anchors;
    VEC(struct gap) gaps;
};

static bool is_open(const struct gap *gap)
{
    return range_len(gap->sides[OLD]) && range_len(gap->sides[NEW]);
}

/* Matches the equal items at both ends, and keeps what is left for the next round. */
static void add_gap(struct matcher *matcher, struct gap gap)
{
    struct range *old = &gap.sides[OLD], *new = &gap.sides[NEW];
    while (is_open(&gap) && matcher->ids[OLD][old->first] == matcher->ids[NEW][new->first])
        matcher->partners[old->first++] = new->first++;
    while (is_open(&gap) && matcher->ids[OLD][old->end - 1] == matcher->ids[NEW][new->end - 1])
        matcher->partners[--old->end] = --new->end;
    if (is_open(&gap))
        VEC_PUSH(&matcher->gaps, gap);
}

static void find_anchors(struct matcher *matcher, const struct gap *gap)
{
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = gap->sides[side].first; i < gap->sides[side].end; i++) {
            matcher->seen[matcher->ids[side][i]].count[side]++;
            matcher->seen[matcher->ids[side][i]].new_at = i;
        }
    matcher->anchors.len = 0;
    for (uint32_t i = gap->sides[OLD].first; i < gap->sides[OLD].end; i++) {
        const struct occurrences *seen = &matcher->seen[matcher->ids[OLD][i]];
        if (seen->count[OLD] == 1 && seen->count[NEW] == 1)
            VEC_PUSH(&matcher->anchors, (struct anchor){{i, seen->new_at}});
    }
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = gap->sides[side].first; i < gap->sides[side].end; i++)
            matcher->seen[matcher->ids[side][i]].count[side] = 0;
}

void anchors_keep_chain(struct anchors *anchors)
{
    struct anchor *items = anchors->items;
    uint32_t *tails = xcalloc(anchors->len, sizeof *tails); /* the best chain of each length */
    size_t longest = 0;
    for (uint32_t i = 0; i < anchors->len; i++) {
        size_t low = 0, high = longest;
        while (low < high) {
            size_t middle = low + (high - low) / 2;
            if (items[tails[middle]].at[NEW] < items[i].at[NEW])
                low = middle + 1;
            else
                high = middle;
        }
        items[i].previous = low ? tails[low - 1] : NO_PARTNER;
        tails[low] = i;
        longest = max_size(longest, low + 1);
    }
    for (size_t i = longest; i > 1; i--)
        tails[i - 2] = items[tails[i - 1]].previous;
    for (size_t i = 0; i < longest; i++)
        items[i] = items[tails[i]];
    anchors->len = longest;
    free(tails);
}

static void split_gap(struct matcher *matcher, struct gap gap)
{
    find_anchors(matcher, &gap);
    if (!matcher->anchors.len)
        return;
    anchors_keep_chain(&matcher->anchors);
    for (size_t i = matcher->anchors.len; i-- > 0;) {
        struct anchor anchor = matcher->anchors.items[i];
        struct gap after = gap;
        for (enum side side = OLD; side <= NEW; side++) {
            after.sides[side].first = anchor.at[side] + 1;
            gap.sides[side].end = anchor.at[side];
        }
        matcher->partners[anchor.at[OLD]] = anchor.at[NEW];
        add_gap(matcher, after);
    }
    add_gap(matcher, gap);
}

uint32_t *match_sequences(uint32_t *const ids[2], const uint32_t counts[2], size_t id_count)
{
    struct matcher matcher = {.ids = ids,
                              .partners = xreallocarray(NULL, counts[OLD], sizeof(uint32_t)),
                              .seen = xcalloc(id_count, sizeof *matcher.seen)};
    for (uint32_t i = 0; i < counts[OLD]; i++)
        matcher.partners[i] = NO_PARTNER;
    add_gap(&matcher, (struct gap){{{0, counts[OLD]}, {0, counts[NEW]}}});
    size_t next = 0;
    for (int round = 0; round < ROUNDS; round++)
        for (size_t end = matcher.gaps.len; next < end; next++)
            split_gap(&matcher, matcher.gaps.items[next]);
    free(matcher.seen);
    VEC_RELEASE(&matcher.anchors);
    VEC_RELEASE(&matcher.gaps);
    return matcher.partners;
}

uint32_t *match_texts(const struct str *texts, const uint32_t counts[2])
{
    struct map numbers = {0};
    uint32_t *ids = xcalloc((size_t)counts[OLD] + counts[NEW], sizeof *ids);
    for (size_t i = 0; i < (size_t)counts[OLD] + counts[NEW]; i++)
        ids[i] = (uint32_t)*map_put(&numbers, texts[i], numbers.len);
    uint32_t *partners =
        match_sequences((uint32_t *[]){ids, ids + counts[OLD]}, counts, numbers.len);
    map_release(&numbers);
    free(ids);
    return partners;
}
