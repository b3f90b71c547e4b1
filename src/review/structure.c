/*
 * All that limits what the diff can be trusted with: what the audit saw, what could not be read,
 * and what was not compared. A fault of the old side counts too, since the diff stands on it.
 */
#include "archive/deflate_header.h"
#include "review/check.h"

/* `member` may be absent, when it is about the whole archive. */
static void add(struct review *review, enum finding_id id, bool is_old, struct str member,
                const char *separator, struct str cause)
{
    struct finding finding = {
        .id = id, .member = member, .subject = member.ptr ? member : STR("archive")};
    if (member.ptr && !member.len)
        member = STR("(an empty name)");
    review_add(review, finding, "%s%.*s%s%.*s", is_old ? "old wheel: " : "", STR_ARG(member),
               member.ptr ? separator : "", STR_ARG(cause));
}

static struct str oddity_key(const struct oddity *oddity, struct arena *arena)
{
    return arena_printf(arena, "%.*s %.*s", STR_ARG(oddity->member), STR_ARG(oddity->cause));
}

/* Each is said once, also when both sides have it. */
static void add_oddities(struct review *review, const struct wheel *wheel, struct map *said)
{
    static const enum finding_id ids[] = {
        [ODDITY_AMBIGUOUS] = FINDING_ZIP_AMBIGUOUS,
        [ODDITY_UNSAFE_PATH] = FINDING_PATH_UNSAFE,
        [ODDITY_UNUSUAL] = FINDING_ZIP_UNUSUAL,
    };
    bool is_old = wheel == review->old;
    for (size_t i = 0; wheel && i < wheel->oddities.len; i++) {
        const struct oddity *oddity = &wheel->oddities.items[i];
        size_t *times = map_put(said, oddity_key(oddity, &review->scratch), 0);
        if ((*times)++ == 0 && !(is_old && oddity->kind == ODDITY_UNUSUAL))
            add(review, ids[oddity->kind], is_old, oddity->member, " ", oddity->cause);
    }
}

static bool is_damaged(const struct member *member, const struct content *content)
{
    return content->state == CONTENT_UNREADABLE && !member->over_limit;
}

static void add_faults(struct review *review, const struct member *member,
                       const struct content *content, bool is_old)
{
    if (is_damaged(member, content))
        add(review, FINDING_MEMBER_UNREADABLE, is_old, member->path, ": ",
            str_from(content->problem));
    if (content->oddity)
        add(review, FINDING_ZIP_AMBIGUOUS, is_old, member->path, " ", str_from(content->oddity));
}

static void add_pair_findings(struct review *review, const struct pair *pair)
{
    const struct content *old = &pair->old_content, *new = &pair->new_content;
    add_faults(review, pair->new, new, false);
    if (old->problem != new->problem || old->oddity != new->oddity)
        add_faults(review, pair->old, old, true);
    if (is_damaged(pair->old, old) || is_damaged(pair->new, new))
        return;
    struct str path = pair_member(pair)->path;
    if (pair->change && pair->change->body.kind == BODY_NOT_COMPARED)
        add(review, FINDING_NOT_COMPARED, false, path, ": ", pair->change->note);
}

static void add_unreadable_wheel(struct review *review, const struct wheel_side *side)
{
    if (side->problem.len)
        review_add(review, (struct finding){.id = FINDING_MEMBER_UNREADABLE, .subject = side->path},
                   "%.*s: %.*s", STR_ARG(side->path), STR_ARG(side->problem));
}

/* The state: for each pair, why zlib refuses a stream that was read the quick way; or NULL. */
static void *start(struct review *review)
{
    return arena_array(&review->scratch, review->pair_count, sizeof(const char *));
}

static void drop_piece(void *context, struct str piece)
{
    (void)context;
    (void)piece;
}

/* A large member that was only packed anew would show nowhere else, so zlib has the last word. */
static void inspect(void *state, struct pair *pair, struct inspection *inspection)
{
    (void)inspection;
    if (pair->same_content && pair->new_content.state == CONTENT_WHOLE &&
        pair->new->method == METHOD_DEFLATE && pair->new->size > INFLATE_STRICT_BYTES &&
        !member_stored_alike(pair->old, pair->new))
        ((const char **)state)[pair->index] = member_stream(pair->new, drop_piece, NULL);
}

static void conclude(void *state, struct review *review)
{
    const char **refusals = state;
    add_unreadable_wheel(review, &review->report->old);
    add_unreadable_wheel(review, &review->report->new);
    struct map said = {0};
    add_oddities(review, review->new, &said);
    add_oddities(review, review->old, &said);
    map_release(&said);
    for (size_t i = 0; i < review->pair_count; i++) {
        add_pair_findings(review, &review->pairs[i]);
        if (refusals[i])
            add(review, FINDING_MEMBER_UNREADABLE, false, review->pairs[i].new->path, ": ",
                str_from(refusals[i]));
    }
}

const struct check check_structure = {start, inspect, conclude};
