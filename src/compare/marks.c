#include "compare/marks.h"

#include "compare/fold/fold.h"
#include "compare/marks/moves.h"
#include "compare/marks/regions.h"
#include "compare/marks/roles.h"

struct marking {
    const struct review *review;
    bool roles, focus, fold;

    /* By pair. */
    struct hunks *hunks; /* also those that the report has dropped since */
    struct mover *movers;
    struct member_diff *diffs;
};

struct marking *marking_start(const struct review *review, const struct compare_options *options)
{
    bool roles = options->keep.roles || options->focus;
    bool fold = options->fold && review->old && review->new;
    if (!roles && !fold)
        return NULL;
    struct marking *marking = xmalloc(sizeof *marking);
    *marking = (struct marking){
        review,
        roles,
        options->focus,
        fold,
        xcalloc(review->pair_count, sizeof *marking->hunks),
        xcalloc(review->pair_count, sizeof *marking->movers),
        xcalloc(review->pair_count, sizeof *marking->diffs),
    };
    return marking;
}

/* False if the sides cannot be held against each other. The caller releases them either way. */
static bool align(struct source sources[2], struct pair *pair, enum python_form form)
{
    sources_init(sources, pair);
    if (!sources_read_python(sources, pair, form))
        return false;
    if (sources[NEW].file)
        find_regions(sources);
    return true;
}

static bool may_fold(const struct marking *marking, const struct pair *pair)
{
    return marking->fold && pair->old && pair->new &&
           !(pair->new->in_dist_info && str_is(str_basename(pair->new->path), "RECORD"));
}

static void sort_member(struct marking *marking, struct pair *pair, struct inspection *inspection)
{
    struct source sources[2];
    bool is_aligned = align(sources, pair, PYTHON_FORM_ACTING);
    if (is_aligned)
        sort_lines(sources, pair);
    for (enum side side = OLD; sources[NEW].file && side <= NEW; side++) {
        if (marking->review->old && marking->review->new)
            marking->movers[pair->index].sides[side] =
                shape_of(&sources[side], inspection->scratch);
        if (marking->focus)
            pair->change->body.hunks.headings[side] = headings_of(&sources[side], inspection->kept);
    }
    if (is_aligned && marking->focus && may_fold(marking, pair))
        fold_inspect(&marking->diffs[pair->index], pair, sources, true, inspection->scratch);
    sources_release(sources);
}

/* All that is hidden of a member rests on one alignment, or a swap could slip between two. */
void marking_inspect(struct marking *marking, struct pair *pair, struct inspection *inspection)
{
    const struct body *body = &pair->change->body;
    marking->hunks[pair->index] = body->hunks;
    marking->movers[pair->index].pair = pair;
    if (body->kind != BODY_TEXT || !body->hunks.len ||
        max_size(pair->old_content.bytes.len, pair->new_content.bytes.len) >= PYTHON_MAX_BYTES)
        return;
    if (marking->roles && role_by_path(pair) == ROLE_CODE &&
        (has_sortable_lines(pair) || (marking->focus && may_fold(marking, pair))))
        sort_member(marking, pair, inspection);
    if (marking->focus || !may_fold(marking, pair))
        return;
    struct source sources[2];
    if (align(sources, pair, PYTHON_FORM_WHOLE))
        fold_inspect(&marking->diffs[pair->index], pair, sources, false, inspection->scratch);
    sources_release(sources);
}

static enum role role_of_whole(const struct pair *pair, const struct pins *pins)
{
    const struct member_change *change = pair->change;
    enum role role = role_by_path(pair);
    bool changes_mode = pair->old && pair->new && pair->old->executable != pair->new->executable;
    return (role == ROLE_TESTS && !pair->is_test) || changes_mode ||
                   change->body.kind == BODY_NOT_COMPARED || pins_hold_whole(pins, change)
               ? ROLE_CODE
               : role;
}

/* A module's coming, going or new name acts, whatever it holds, unless a move tells of it. */
static enum role role_of_most(const struct member_change *change)
{
    const size_t *lines = change->roles.lines;
    enum role most = ROLE_CODE;
    for (enum role role = ROLE_CODE; role < ROLE_COUNT && !lines[ROLE_CODE]; role++)
        most = lines[role] > lines[most] ? role : most;
    if (change->status == MEMBER_CHANGED || most == ROLE_CODE)
        return most;
    return change->status != MEMBER_RENAMED && lines[ROLE_MOVED] ? ROLE_MOVED : ROLE_CODE;
}

/* Gives each line its last role, and counts them. */
static void settle_roles(const struct marking *marking, const struct pair *pair,
                         const struct pins *pins)
{
    struct member_change *change = pair->change;
    const struct hunks *hunks = &marking->hunks[pair->index];
    enum role whole = role_of_whole(pair, pins);
    bool is_pinned = pins_hold_any(pins, change), has_code = false;
    size_t uncounted = change->added + change->deleted;
    for (size_t i = 0; i < hunks->len; i++)
        for (struct line_walk at = hunk_walk(&hunks->items[i]); at.line; line_walk_next(&at)) {
            if (at.line->origin == ' ')
                continue;
            uint32_t number = at.number[line_side(at.line)];
            if (is_pinned &&
                pins_touch(pins, change, line_side(at.line), (struct line_span){number, number}))
                at.line->role = ROLE_CODE;
            else if (whole != ROLE_CODE)
                at.line->role = whole;
            has_code |= at.line->role == ROLE_CODE;
            change->roles.lines[at.line->role] += uncounted > 0;
            uncounted -= uncounted > 0;
        }
    change->roles.lines[whole] += uncounted;
    if (whole != ROLE_CODE)
        change->roles.whole = has_code ? ROLE_CODE : whole;
    else if (!pair->old || !pair->new || pair->old->executable == pair->new->executable)
        change->roles.whole = role_of_most(change);
}

/* Of a deleted member that code has moved out of, the rest is what was edited on the way. */
static void hide_lines(const struct marking *marking, const struct pair *pair,
                       const struct pins *pins)
{
    struct member_change *change = pair->change;
    bool folds_whole = marking->fold && !pair->new && change->body.kind == BODY_TEXT &&
                       !change->explained &&
                       !(marking->focus && marking->movers[pair->index].has_given);
    const struct hunks *hunks = &change->body.hunks;
    for (size_t i = 0; (folds_whole || marking->focus) && i < hunks->len; i++)
        for (struct line_walk at = hunk_walk(&hunks->items[i]); at.line; line_walk_next(&at)) {
            struct line_span line = {at.number[OLD], at.number[OLD]};
            if (marking->focus && at.line->role != ROLE_CODE) {
                at.line->hidden = at.line->group % 2 ? LINE_HIDDEN_PAIR : LINE_HIDDEN;
            } else if (folds_whole && !(marking->focus && pins_touch(pins, change, OLD, line))) {
                at.line->hidden = LINE_HIDDEN;
                change->folded++;
            }
        }
}

void marking_finish(struct marking *marking)
{
    const struct review *review = marking->review;
    struct wheel_report *report = review->report;
    const struct pair *end = review->pairs + review->pair_count;
    struct pins pins;
    pins_init(&pins, report);
    if (marking->roles)
        find_moves(marking->movers, review->pair_count, report);
    for (const struct pair *pair = review->pairs; marking->roles && pair < end; pair++)
        if (pair->change)
            settle_roles(marking, pair, &pins);
    if (marking->fold)
        fold_finish(marking->diffs, review->pairs, review->pair_count, &pins, report);
    for (const struct pair *pair = review->pairs; pair < end; pair++) {
        if (!pair->change || (!marking->fold && !marking->focus))
            continue;
        hide_lines(marking, pair, &pins);
        enum area area = pair_member(pair)->place.area;
        pair->change->rank = area == AREA_TESTS && !pair->is_test ? AREA_OWN : area;
    }
    report->is_folded = marking->fold || marking->focus;
    report->is_focused = marking->focus;
    pins_release(&pins);
    free(marking->hunks);
    free(marking->movers);
    free(marking->diffs);
    free(marking);
}
