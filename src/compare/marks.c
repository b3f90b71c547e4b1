#include "compare/marks.h"

#include "compare/fold/fold.h"
#include "compare/marks/regions.h"
#include "compare/marks/roles.h"
#include "compare/marks/settle.h"
#include "compare/moves/moves.h"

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
    return marking->fold && pair->old && pair->new &&member_change_is_selected(pair->change) &&
           !(pair->new->in_dist_info &&str_is(str_basename(pair->new->path), "RECORD"));
}

static void sort_member(struct marking *marking, struct pair *pair, struct inspection *inspection)
{
    struct source sources[2];
    bool is_aligned = align(sources, pair, PYTHON_FORM_ACTING);
    if (is_aligned)
        sort_lines(sources, pair);
    for (enum side side = OLD; sources[NEW].file && side <= NEW; side++) {
        if (marking->review->old && marking->review->new &&role_by_path(pair) == ROLE_CODE)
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
static void inspect_text(struct marking *marking, struct pair *pair, struct inspection *inspection)
{
    bool folds = may_fold(marking, pair);
    if (marking->roles &&
        (has_sortable_lines(pair) || (marking->focus && folds && role_by_path(pair) == ROLE_CODE)))
        sort_member(marking, pair, inspection);
    if (marking->focus || !folds)
        return;
    struct source sources[2];
    if (align(sources, pair, PYTHON_FORM_WHOLE))
        fold_inspect(&marking->diffs[pair->index], pair, sources, false, inspection->scratch);
    sources_release(sources);
}

void marking_inspect(struct marking *marking, struct pair *pair, struct inspection *inspection)
{
    struct body *body = &pair->change->body;
    marking->hunks[pair->index] = body->hunks;
    marking->movers[pair->index].pair = pair;
    if (body->kind == BODY_TEXT && body->hunks.len &&
        max_size(pair->old_content.bytes.len, pair->new_content.bytes.len) < PYTHON_MAX_BYTES)
        inspect_text(marking, pair, inspection);
    if (!member_change_is_selected(pair->change))
        body->hunks = (struct hunks){0};
}

/* In focus, what Python runs comes before the styles, templates and data of its area. */
static unsigned rank_of(const struct marking *marking, const struct pair *pair)
{
    const struct place *place = &pair_member(pair)->place;
    enum area area = place->area == AREA_TESTS && !pair->is_test ? AREA_OWN : place->area;
    bool runs = language_is_python(place->language) || place->language == LANGUAGE_PTH ||
                place->language == LANGUAGE_START || place->scheme == SCHEME_SCRIPTS;
    return 2 * area + (marking->focus && !runs);
}

static void finish_member(const struct marking *marking, const struct pair *pair,
                          const struct pins *pins)
{
    pair->change->rank = rank_of(marking, pair);
    if (marking->focus)
        hide_out_of_focus(pair->change);
    if (marking->fold && !pair->new)
        fold_deleted(pair->change, marking->focus ? pins : NULL);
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
            settle_roles(pair, marking->hunks[pair->index], &pins);
    if (marking->fold)
        fold_finish(marking->diffs, review->pairs, review->pair_count, &pins, report);
    for (const struct pair *pair = review->pairs; pair < end; pair++)
        if (pair->change)
            finish_member(marking, pair, &pins);
    report->is_folded = marking->fold || marking->focus;
    report->is_focused = marking->focus;
    pins_release(&pins);
    free(marking->hunks);
    free(marking->movers);
    free(marking->diffs);
    free(marking);
}
