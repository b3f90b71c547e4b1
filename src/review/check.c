#include "review/check.h"

#include "base/buf.h"

void review_add(struct review *review, struct finding finding, const char *format, ...)
{
    struct buf message = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    finding.message = buf_str(&message);
    wheel_report_add_finding(review->report, finding);
    buf_release(&message);
}

/* Its place among the members of both wheels, the new one's first. */
static size_t slot_of(const struct review *review, const struct member *member)
{
    size_t new_count = review->new ? review->new->member_count : 0;
    size_t offset = new_count ? (uintptr_t)member - (uintptr_t)review->new->members : 0;
    if (offset / sizeof *member < new_count)
        return offset / sizeof *member;
    return new_count + (size_t)(member - review->old->members);
}

struct member_lookup {
    struct pair *pair;
    const struct str *bytes; /* once it has been read */
};

void review_index_members(struct review *review)
{
    size_t count = (review->old ? review->old->member_count : 0) +
                   (review->new ? review->new->member_count : 0);
    review->lookup = arena_array(&review->scratch, count, sizeof *review->lookup);
    for (struct pair *pair = review->pairs; pair < review->pairs + review->pair_count; pair++) {
        if (pair->old)
            review->lookup[slot_of(review, pair->old)].pair = pair;
        if (pair->new)
            review->lookup[slot_of(review, pair->new)].pair = pair;
    }
}

struct pair *review_pair_of(const struct review *review, const struct member *member)
{
    return review->lookup[slot_of(review, member)].pair;
}

bool review_postpone(struct pair *pair)
{
    if (member_stored_alike(pair->old, pair->new) && str_eq(pair->old->path, pair->new->path) &&
        pair->old->executable == pair->new->executable)
        pair->turn = PAIR_WAITING;
    return pair->turn == PAIR_WAITING;
}

struct str review_read(struct review *review, const struct member *member)
{
    if (!member)
        return STR_NONE;
    struct member_lookup *lookup = &review->lookup[slot_of(review, member)];
    if (!lookup->bytes) {
        struct str bytes = STR_NONE;
        struct content content;
        content_read_bytes(&content, member, &review->lines.limits);
        if (content.state == CONTENT_WHOLE)
            bytes = arena_str(&review->scratch, content.bytes);
        content_release(&content);
        lookup->bytes = arena_copy_array(&review->scratch, &bytes, 1, sizeof bytes);
    }
    return *lookup->bytes;
}
