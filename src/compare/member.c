#include "compare/member.h"

#include "archive/cache.h"
#include "diff/lines.h"
#include "diff/similar.h"

enum {
    /* Enough for any text with lines of ordinary length, however much it changed. */
    STEPS_PER_BYTE = 64,
};

static const char MORE_UNDER_W[] = "white space changed in other lines, hidden by -w";

static bool is_readable(const struct content *content)
{
    return content->state == CONTENT_WHOLE || content->state == CONTENT_HEAD;
}

void pair_load(struct pair *pair, const struct limits *limits)
{
    struct content *old = &pair->old_content, *new = &pair->new_content;
    if (new->state == CONTENT_ABSENT)
        content_read_cached(new, pair->new, limits);
    if (member_stored_alike(pair->old, pair->new)) {
        content_release(old);
        *old = *new;
        old->memory = NULL;
        pair->same_content = true;
        return;
    }
    if (old->state == CONTENT_ABSENT)
        content_read_cached(old, pair->old, limits);
    pair->same_content =
        is_readable(old) && is_readable(new) && sha256_eq(&old->digest, &new->digest);
}

void pair_unload(struct pair *pair)
{
    pair_release_python(pair);
    content_release(&pair->old_content);
    content_release(&pair->new_content);
    for (enum side side = OLD; side <= NEW; side++) {
        buf_release(&pair->text.memory[side]);
        buf_release(&pair->description.memory[side]);
    }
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

static bool is_wanted(struct str path, struct globs wanted)
{
    return path.ptr && globs_match(wanted, path);
}

void member_change_select(struct member_change *change, const struct compare_options *options,
                          struct arena *arena)
{
    struct globs wanted = options->member_globs;
    change->filtered =
        wanted.len && !is_wanted(change->old.path, wanted) && !is_wanted(change->new.path, wanted);

    /* By the path that it ends up with, so that a rename cannot carry an exclusion along. */
    for (size_t i = 0; i < options->exclusion_count && !change->hidden_by.len; i++)
        if (globs_match((struct globs){&options->exclusions[i].glob, 1},
                        member_change_path(change)))
            change->hidden_by = arena_str(arena, str_from(options->exclusions[i].setting));
}

/* Keeps the work on a whole wheel linear in its size, however many costly members it has. */
static struct lines_options allowance(const struct member_job *job, const struct texts *texts)
{
    struct lines_options options = job->options->lines;
    uint64_t earned = ((uint64_t)texts->sides[OLD].len + texts->sides[NEW].len) * STEPS_PER_BYTE;
    if (earned < options.limits.diff_steps && job->spare_steps < options.limits.diff_steps - earned)
        options.limits.diff_steps = earned + job->spare_steps;
    return options;
}

/* NULL, or why the texts were not compared. */
static const char *compare_own_texts(const struct pair *pair, const struct member_job *job,
                                     struct lines_result *result)
{
    const struct content *old = &pair->old_content, *new = &pair->new_content;
    if (old->problem || new->problem)
        return new->problem ? new->problem : old->problem;
    if (job->out_of_room)
        return NO_ROOM_FOR_HUNKS;
    struct lines_options options = allowance(job, &pair->text);
    bool kept = job->keep.roles || (job->keep.hunks && member_change_is_selected(pair->change));
    return lines_compare(old->bytes, new->bytes, &options, kept ? job->kept : NULL, result);
}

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

/* A binary pair has texts if the side that it goes by has one. The other may then be empty. */
static struct texts texts_of(const struct pair *pair)
{
    const struct content *old = &pair->old_content, *new = &pair->new_content;
    if (pair->change->body.kind != BODY_BINARY)
        return old->problem || new->problem
                   ? (struct texts){0}
                   : (struct texts){true, .sides = {old->bytes, new->bytes}};
    bool old_is_text = reads_as_text(pair->old, old), new_is_text = reads_as_text(pair->new, new);
    return (struct texts){
        pair->new ? new_is_text : old_is_text,
        "as text",
        {old_is_text ? old->bytes : STR_NONE, new_is_text ? new->bytes : STR_NONE}};
}

static uint64_t compare_contents(struct pair *pair, const struct member_job *job)
{
    const struct content *old = &pair->old_content, *new = &pair->new_content;
    struct member_change *change = pair->change;
    bool unreadable = old->state == CONTENT_UNREADABLE || new->state == CONTENT_UNREADABLE;
    if (!unreadable && (old->kind.binary || new->kind.binary))
        change->body.kind = BODY_BINARY;
    if (pair->same_content)
        return 0;
    pair->text = texts_of(pair);
    if (change->body.kind == BODY_BINARY)
        return 0;

    struct lines_result result = {0};
    const char *refusal = compare_own_texts(pair, job, &result);
    change->body = (struct body){refusal ? BODY_NOT_COMPARED : BODY_TEXT, result.hunks,
                                 .context = job->options->lines.context};
    change->added = result.added;
    change->deleted = result.deleted;
    if (refusal)
        member_change_remark(change, job->kept, "%s", refusal);
    else if (pair->old && pair->new && !result.added && !result.deleted)
        member_change_remark(change, job->kept, "white space only, hidden by -w");
    else if (result.hides_white_space)
        member_change_remark(change, job->kept, "%s", MORE_UNDER_W);
    return result.bytes;
}

static unsigned rename_similarity(const struct pair *pair)
{
    const struct content *old = &pair->old_content, *new = &pair->new_content;
    if (pair->same_content)
        return 100;
    if (old->problem || new->problem)
        return 0;
    /* The start of a large binary stands for all of it: no pairing depends on this figure. */
    size_t sample = old->kind.binary || new->kind.binary ? 256 << 10 : SIZE_MAX;
    unsigned score = similarity_of(str_head(old->bytes, sample), str_head(new->bytes, sample),
                                   !new->kind.binary);
    return score < 100 ? score : 99;
}

static void keep_bytes(struct member_side *side, const struct content *content, struct arena *arena)
{
    if (content->state == CONTENT_WHOLE)
        side->bytes = arena_str(arena, content->bytes);
}

uint64_t pair_compare(struct pair *pair, const struct member_job *job)
{
    enum member_status status = status_of(pair);
    if (status == MEMBER_CHANGED && pair->same_content &&
        pair->old->executable == pair->new->executable)
        return 0;
    struct member_change *change = pair->change = arena_alloc(job->scratch, sizeof *change);
    *change = (struct member_change){
        .status = status,
        .old = side_of(pair->old, &pair->old_content, job->kept),
        .new = side_of(pair->new, &pair->new_content, job->kept),
    };
    member_change_select(change, job->options, job->kept);
    uint64_t bytes = compare_contents(pair, job);
    if (status == MEMBER_RENAMED)
        change->similarity = rename_similarity(pair);
    if (job->keep.bytes && change->body.kind != BODY_TEXT && !pair->same_content &&
        member_change_is_selected(change)) {
        keep_bytes(&change->old, &pair->old_content, job->kept);
        keep_bytes(&change->new, &pair->new_content, job->kept);
    }
    return bytes;
}

bool pair_wants_view(const struct pair *pair, const struct member_job *job)
{
    return job->keep.views && pair->change && pair->change->body.kind == BODY_BINARY &&
           !pair->same_content && member_change_is_selected(pair->change);
}

void pair_add_view(struct pair *pair, const struct member_job *job)
{
    const struct texts *texts = pair->description.exist ? &pair->description : &pair->text;
    if (!texts->exist || !pair_wants_view(pair, job))
        return;
    struct lines_options options = allowance(job, texts);
    options.ignore_whitespace &= texts == &pair->text;
    struct lines_result result;
    const char *refusal =
        lines_compare(texts->sides[OLD], texts->sides[NEW], &options, job->kept, &result);
    if (refusal) {
        member_change_remark(pair->change, job->kept, "not compared (%s): %s", texts->label,
                             refusal);
        return;
    }
    if (result.hides_white_space)
        member_change_remark(pair->change, job->kept, "%s", MORE_UNDER_W);
    /* In a description, the line above a hunk is one more symbol and not a heading. */
    for (size_t i = 0; texts == &pair->description && i < result.hunks.len; i++)
        result.hunks.items[i].function = STR_NONE;
    pair->change->body.hunks = result.hunks;
    pair->change->body.label = arena_str(job->kept, str_from(texts->label));
}
