/* Opening the two sides of a pair, and comparing what they hold. */
#include "compare/nested.h"

enum {
    BYTES_PER_LINE = 64
};

/* Both sides while they are open. */
struct opening {
    struct pair *pair;
    const struct member_job *job;
    const struct member *members[SIDE_COUNT];
    struct nested sides[SIDE_COUNT];
};

/* Python source is left to be a member, which the checks read. */
static bool is_gzip_text(const struct opening *opening, enum side side)
{
    const struct nested *nested = &opening->sides[side];
    struct str bytes = buf_str(&nested->stream.bytes);
    return nested->state == NESTED_OPEN && nested->is_single &&
           side_content(opening->pair, side)->kind.archive == ARCHIVE_GZIP &&
           bytes.len <= opening->job->options->lines.limits.text_bytes &&
           !bytes_are_binary(bytes) && !language_is_python(nested->wheel.members[0].place.language);
}

/* Says what changed in compressed data that its contents do not show. */
static void remark_on_wrapping(const struct opening *opening)
{
    const struct unpacked *old = &opening->sides[OLD].stream, *new = &opening->sides[NEW].stream;
    struct member_change *change = opening->pair->change;
    struct arena *arena = opening->job->kept;
    enum archive_format format = pair_content(opening->pair)->kind.archive;
    bool both = old->dates.len && new->dates.len;
    if (both && !str_eq(buf_str(&old->headers), buf_str(&new->headers)))
        member_change_remark(change, arena, "gzip header differs");
    else if (both && !str_eq(buf_str(&old->dates), buf_str(&new->dates)))
        member_change_remark(change, arena, "gzip date differs");
    if (!str_eq(old->trailing, new->trailing))
        member_change_remark(change, arena, "other bytes after the %s data: %zu → %zu",
                             archive_format_name(format), old->trailing.len, new->trailing.len);
}

static void take_gzip_texts(struct opening *opening)
{
    struct texts *texts = &opening->pair->text;
    bool is_text[] = {is_gzip_text(opening, OLD), is_gzip_text(opening, NEW)};
    for (enum side side = OLD; side <= NEW; side++) {
        if (!is_text[side])
            continue;
        texts->memory[side] = opening->sides[side].stream.bytes;
        opening->sides[side].stream.bytes = (struct buf){0};
        texts->sides[side] = buf_str(&texts->memory[side]);
        texts->label = "decompressed";
        texts->exist = true;
    }
    if (is_text[OLD] && is_text[NEW] && str_eq(texts->sides[OLD], texts->sides[NEW]))
        member_change_remark(opening->pair->change, opening->job->kept,
                             "same text when decompressed");
}

bool add_text_around_zip(struct buf *text, struct str whole)
{
    size_t end = zip_find_end(whole), start = min_size(str_find(whole, LOCAL_SIGNATURE), end);
    if (end == STR_NOT_FOUND)
        return false;
    buf_add(text, str_head(whole, start));
    buf_add(text, str_skip(whole, end + ZIP_END_SIZE));
    return true;
}

/* Of a script with a zip archive behind it, the text is what stands around that archive. */
static void cut_zip_from_text(struct texts *texts, enum side side, const struct wheel *zip)
{
    if (texts->sides[side].ptr == zip->bytes.ptr &&
        add_text_around_zip(&texts->memory[side], texts->sides[side]))
        texts->sides[side] = buf_str(&texts->memory[side]);
}

static uint64_t compare_insides(struct opening *opening, struct nesting nesting)
{
    struct pair *pair = opening->pair;
    const struct member_job *job = opening->job;
    struct archive_side sides[SIDE_COUNT] = {0};
    for (enum side side = OLD; side <= NEW; side++) {
        if (opening->sides[side].state != NESTED_OPEN)
            continue;
        sides[side] =
            (struct archive_side){opening->members[side]->path, &opening->sides[side].wheel};
        if (pair->text.label && !language_is_source(opening->members[side]->place.language))
            cut_zip_from_text(&pair->text, side, sides[side].wheel);
    }
    /* Members are selected by their whole paths, when they join the report. */
    struct compare_options options = *job->options;
    options.member_globs.len = options.exclusion_count = 0;
    options.keep.hunks = options.keep.views;
    options.keep.bytes = false;
    options.jobs = 1;
    nesting.depth++;
    nesting.is_other_archive = !opening->sides[NEW].is_wheel;
    pair->inside = arena_alloc(job->scratch, sizeof *pair->inside);
    size_t outside[SIDE_COUNT] = {0};
    for (enum side side = OLD; nesting.searches && side <= NEW; side++) {
        struct buf *path = &nesting.searches[side].path;
        outside[side] = path->len;
        buf_add(path, sides[side].path);
        buf_puts(path, NESTED_SEPARATOR);
    }
    nesting.compare(pair->inside, sides, &options, &nesting);
    for (enum side side = OLD; nesting.searches && side <= NEW; side++)
        nesting.searches[side].path.len = outside[side];

    uint64_t lines = 0;
    for (size_t i = 0; i < pair->inside->member_count; i++)
        lines += pair->inside->members[i].added + pair->inside->members[i].deleted;
    return lines * BYTES_PER_LINE;
}

/* Says why an archive stays closed, if it does. */
static bool is_obstructed(const struct opening *opening, enum side side)
{
    const struct nested *nested = &opening->sides[side];
    struct pair *pair = opening->pair;
    if (nested->state != NESTED_DAMAGED && nested->state != NESTED_OVER_LIMIT)
        return false;
    const char *which = side == OLD && pair->new ? "the old one is not" : "not";
    member_change_remark(pair->change, opening->job->kept, "%s opened: %s", which,
                         nested->problem.text);
    if (nested->state == NESTED_OVER_LIMIT && side == NEW)
        pair->not_opened = arena_str(opening->job->scratch, str_from(nested->problem.text));
    return true;
}

static uint64_t open_and_compare(struct pair *pair, const struct review *review,
                                 const struct member_job *job, const struct nesting *nesting)
{
    enum archive_format old_format = pair->old_content.kind.archive;
    if (!pair->new_content.kind.archive && old_format != ARCHIVE_GZIP)
        return 0;
    const struct limits *limits = &job->options->lines.limits;
    struct opening opening = {pair, job, {pair->old, pair->new}};
    struct content predecessor = {0};
    const struct content *contents[] = {&pair->old_content, &pair->new_content};
    struct nested_budget budgets[SIDE_COUNT];
    struct nesting below = *nesting;
    below.budgets = nesting->budgets ? nesting->budgets : budgets;

    /* The new side first: if that stays closed, the old one is of no use. */
    for (int side = NEW; side >= OLD; side--) {
        if (side == OLD && pair->predecessor && opening.sides[NEW].state == NESTED_OPEN &&
            !is_gzip_text(&opening, NEW)) {
            content_read_bytes(&predecessor, pair->predecessor, limits);
            opening.members[OLD] = pair->predecessor;
            contents[OLD] = &predecessor;
        }
        const struct member *member = opening.members[side];
        if (!member)
            continue;
        if (!nesting->budgets)
            budgets[side] = nested_budget(side_wheel(review, side), member, limits);
        nested_open(&opening.sides[side], member, contents[side], nesting->depth,
                    &below.budgets[side], limits);
        if (is_obstructed(&opening, side))
            break;
    }

    uint64_t hunk_bytes = 0;
    bool is_open = opening.sides[NEW].state == NESTED_OPEN;
    bool is_text = is_open ? is_gzip_text(&opening, NEW) : pair->text.exist || !pair->new;
    if (is_text && pair->change->body.kind == BODY_BINARY)
        take_gzip_texts(&opening);
    else if (is_open && job->out_of_room)
        pair->not_opened = STR(NO_ROOM_FOR_HUNKS);
    else if (is_open)
        hunk_bytes = compare_insides(&opening, below);
    if (is_open && !pair->predecessor)
        remark_on_wrapping(&opening);
    nested_close(&opening.sides[OLD]);
    nested_close(&opening.sides[NEW]);
    content_release(&predecessor);
    return hunk_bytes;
}

static bool is_wanted(void *context, struct str path)
{
    return globs_match(*(const struct globs *)context, path);
}

/* The members of such an archive have their rows under the release that follows it. */
static bool is_succeeded(const struct pair *pair, const struct review *review)
{
    for (size_t i = 0; !pair->new &&i < review->pair_count; i++)
        if (review->pairs[i].predecessor == pair->old)
            return true;
    return false;
}

static bool hides_wanted_change(const struct pair *pair, const struct review *review,
                                const struct nesting *nesting)
{
    const struct texts *text = &pair->text;
    if (pair->inside ||
        (pair->old && pair->new && text->exist &&str_eq(text->sides[OLD], text->sides[NEW]) &&
         text->sides[NEW].len))
        return false;
    const struct member *members[] = {pair->old, pair->new};
    for (enum side side = OLD; side <= NEW; side++)
        if (members[side] && path_search_run(&nesting->searches[side], members[side],
                                             side_content(pair, side), nesting->depth))
            return !is_succeeded(pair, review);
    return false;
}

uint64_t pair_look_inside(struct pair *pair, const struct review *review,
                          const struct member_job *job, const struct nesting *nesting)
{
    struct member_change *change = pair->change;
    if (!change || pair->same_content ||
        !(pair->old_content.kind.archive || pair->new_content.kind.archive))
        return 0;

    /* They have budgets of their own, so that globs cannot change what is compared. */
    struct path_search searches[SIDE_COUNT] = {0};
    struct globs globs = job->options->member_globs;
    const struct limits *limits = &job->options->lines.limits;
    const struct member *members[] = {pair->old ? pair->old : pair->predecessor, pair->new};
    for (enum side side = OLD; change->filtered && side <= NEW; side++)
        if (members[side])
            searches[side] = (struct path_search){
                is_wanted, &globs, limits,
                nested_budget(side_wheel(review, side), members[side], limits)};
    struct nesting own = *nesting;
    if (change->filtered)
        own.searches = searches;

    uint64_t hunk_bytes = open_and_compare(pair, review, job, &own);
    change->stands_in = own.searches && hides_wanted_change(pair, review, &own);
    change->filtered &= !change->stands_in;
    buf_release(&searches[OLD].path);
    buf_release(&searches[NEW].path);
    return hunk_bytes;
}
