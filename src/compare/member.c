#include "compare/member.h"

#include "compare/as_text.h"
#include "compare/gzip.h"
#include "diff/similar.h"

enum {
    /* Enough for any text with lines of ordinary length, however much it changed. */
    STEPS_PER_BYTE = 64,
    USUAL_GZIP_RATIO = 16,
};

static bool is_readable(const struct content *content)
{
    return content->state == CONTENT_WHOLE || content->state == CONTENT_HEAD;
}

void pair_load(struct pair *pair, const struct limits *limits)
{
    struct content *old = &pair->old_content, *new = &pair->new_content;
    if (new->state == CONTENT_ABSENT)
        content_read(new, pair->new, limits);
    if (member_stored_alike(pair->old, pair->new)) {
        content_release(old);
        *old = *new;
        old->memory = NULL;
        pair->same_content = true;
        return;
    }
    if (old->state == CONTENT_ABSENT)
        content_read(old, pair->old, limits);
    pair->same_content =
        is_readable(old) && is_readable(new) && sha256_eq(&old->digest, &new->digest);
}

void pair_unload(struct pair *pair)
{
    content_release(&pair->old_content);
    content_release(&pair->new_content);
}

static struct member_side side_of(const struct member *member, const struct content *content,
                                  struct arena *arena)
{
    if (!member)
        return (struct member_side){0};
    bool readable = is_readable(content);
    return (struct member_side){
        .path = arena_str(arena, member->path),
        .size = readable ? content->size : member->size,
        .executable = member->executable,
        .has_digest = readable,
        .digest = content->digest,
        .problem = readable ? STR_NONE : str_from(content->problem),
    };
}

static enum member_status status_of(const struct pair *pair)
{
    if (!pair->old || !pair->new)
        return pair->new ? MEMBER_ADDED : MEMBER_DELETED;
    return str_eq(pair->old->path, pair->new->path) ? MEMBER_CHANGED : MEMBER_RENAMED;
}

static bool is_wanted(const struct member *member, struct globs wanted)
{
    return member && globs_match(wanted, member->path);
}

static void apply_filters(const struct pair *pair, const struct member_job *job)
{
    const struct compare_options *options = job->options;
    struct member_change *change = pair->change;
    struct globs wanted = options->member_globs;
    change->filtered = wanted.len && !is_wanted(pair->old, wanted) && !is_wanted(pair->new, wanted);

    /* By the path that it ends up with, so that a rename cannot carry an exclusion along. */
    for (size_t i = 0; i < options->exclusion_count && !change->hidden_by.len; i++)
        if (globs_match((struct globs){&options->exclusions[i].glob, 1},
                        member_change_path(change)))
            change->hidden_by = arena_str(job->kept, str_from(options->exclusions[i].setting));
}

static bool is_shown(const struct member_change *change, const struct member_job *job)
{
    return job->hunks_wanted && !change->filtered && !change->hidden_by.len;
}

static bool wants_binary_view(const struct pair *pair, const struct member_job *job)
{
    const struct member_change *change = pair->change;
    return change && change->body == BODY_BINARY && !change->has_view && !pair->same_content &&
           job->options->audience == FOR_READER && is_shown(change, job) && !job->out_of_room;
}

/* So that the work on a whole wheel stays linear in its size, however many costly members it has.
 */
static struct lines_options allowance(const struct member_job *job, uint64_t bytes)
{
    struct lines_options options = job->options->lines;
    uint64_t earned = bytes * STEPS_PER_BYTE;
    if (earned < options.limits.diff_steps && job->spare_steps < options.limits.diff_steps - earned)
        options.limits.diff_steps = earned + job->spare_steps;
    return options;
}

/* NULL, or why the texts were not compared. */
static const char *compare_texts(struct pair *pair, const struct member_job *job)
{
    const struct content *old = &pair->old_content, *new = &pair->new_content;
    struct member_change *change = pair->change;
    if (old->problem || new->problem)
        return new->problem ? new->problem : old->problem;
    if (job->out_of_room && is_shown(change, job))
        return "the wheel's hunks are larger than whl.maxHunkBytes";
    struct lines_options options = allowance(job, old->size + new->size);
    struct lines_result result;
    const char *refusal = lines_compare(old->bytes, new->bytes, &options,
                                        is_shown(change, job) ? job->kept : NULL, &result);
    change->hunks = result.hunks;
    change->added = result.added;
    change->deleted = result.deleted;
    if (!refusal && pair->old && pair->new && !result.added && !result.deleted)
        change->note = STR("white space only, hidden by -w");
    return refusal;
}

static void compare_contents(struct pair *pair, const struct member_job *job)
{
    const struct content *old = &pair->old_content, *new = &pair->new_content;
    struct member_change *change = pair->change;
    bool unreadable = old->state == CONTENT_UNREADABLE || new->state == CONTENT_UNREADABLE;
    if (!unreadable && (old->binary || new->binary)) {
        change->body = BODY_BINARY;
        if (wants_binary_view(pair, job)) {
            struct lines_options options =
                allowance(job, USUAL_GZIP_RATIO * (old->size + new->size));
            gzip_view(pair, &options, job->kept);
        }
    } else if (!pair->same_content) {
        const char *refusal = compare_texts(pair, job);
        change->body = refusal ? BODY_NOT_COMPARED : BODY_TEXT;
        if (refusal)
            change->note = str_from(refusal);
    }
}

static unsigned rename_similarity(const struct pair *pair)
{
    const struct content *old = &pair->old_content, *new = &pair->new_content;
    if (pair->same_content)
        return 100;
    if (old->problem || new->problem)
        return 0;
    /* The start of a large binary stands for all of it: no pairing depends on this figure. */
    size_t sample = old->binary || new->binary ? 256 << 10 : SIZE_MAX;
    unsigned score =
        similarity_of(str_head(old->bytes, sample), str_head(new->bytes, sample), !new->binary);
    return score < 100 ? score : 99;
}

static void keep_bytes(struct member_side *side, const struct content *content, struct arena *arena)
{
    if (content->state == CONTENT_WHOLE)
        side->bytes = arena_str(arena, content->bytes);
}

void pair_compare(struct pair *pair, const struct member_job *job)
{
    enum member_status status = status_of(pair);
    if (status == MEMBER_CHANGED && pair->same_content &&
        pair->old->executable == pair->new->executable)
        return;
    struct member_change *change = pair->change = arena_alloc(job->scratch, sizeof *change);
    *change = (struct member_change){
        .status = status,
        .old = side_of(pair->old, &pair->old_content, job->kept),
        .new = side_of(pair->new, &pair->new_content, job->kept),
    };
    apply_filters(pair, job);
    compare_contents(pair, job);
    if (status == MEMBER_RENAMED)
        change->similarity = rename_similarity(pair);
    if (job->options->audience == FOR_PATCH && change->body != BODY_TEXT && !pair->same_content &&
        is_shown(change, job) && !job->out_of_room) {
        keep_bytes(&change->old, &pair->old_content, job->kept);
        keep_bytes(&change->new, &pair->new_content, job->kept);
    }
}

void pair_add_last_view(struct pair *pair, const struct member_job *job)
{
    if (!wants_binary_view(pair, job))
        return;
    struct lines_options options = allowance(job, pair->old_content.size + pair->new_content.size);
    as_text_view(pair, &options, job->kept);
}
