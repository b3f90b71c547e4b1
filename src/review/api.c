/*
 * Public modules, classes, functions and methods that were added or removed, and signatures that
 * changed. Python can bind a name in ways that no reader of its source can follow, so wherever
 * there is such a doubt, nothing is called removed.
 */
#include "python/token.h"
#include "review/api/compare.h"
#include "review/api/names.h"

/* The budget grows with the source, of which real libraries take a fraction of a step a byte. */
#define BASE_STEPS 5000000
#define STEPS_PER_BYTE 2
#define MAX_STEPS 100000000

/* Of the outlines that `inspect` holds. One that does not fit its share is read again if needed. */
#define MAX_HELD_TOKENS 16000000

struct api_state {
    struct api_study study;
    bool private_may_differ;
    size_t token_share;
};

static bool is_source(const struct member *member)
{
    return api_role_of(member) <= API_STUB;
}

static bool is_private_source(const struct member *member)
{
    return member && is_source(member) && !api_path_is_public(member->target) &&
           api_path_is_own(member->target);
}

static uint64_t budget(const struct review *review)
{
    uint64_t steps = BASE_STEPS;
    for (size_t i = 0; i < review->pair_count && steps < MAX_STEPS; i++) {
        const struct member *member = pair_member(&review->pairs[i]);
        if (is_source(member))
            steps += member->size < MAX_STEPS ? STEPS_PER_BYTE * member->size : MAX_STEPS;
    }
    return steps < MAX_STEPS ? steps : MAX_STEPS;
}

static void *start(struct review *review)
{
    struct api_state *state = arena_array(&review->scratch, 1, sizeof *state);
    state->study = (struct api_study){
        .review = review,
        .pairs = arena_array(&review->scratch, review->pair_count, sizeof *state->study.pairs),
        .steps_left = budget(review),
    };
    size_t differing = 1;
    for (size_t i = 0; review->old && i < review->pair_count; i++) {
        const struct pair *pair = &review->pairs[i];
        if ((!is_source(pair->old) && !is_source(pair->new)) ||
            (member_stored_alike(pair->old, pair->new)))
            continue;
        state->private_may_differ |= is_private_source(pair->old) || is_private_source(pair->new);
        differing++;
    }
    state->token_share = MAX_HELD_TOKENS / differing;
    return state;
}

/* What follows the comments and the docstring at the top, where generators put their version. */
static struct str after_heading(struct str source)
{
    struct python_tokenizer tokenizer;
    struct python_token token;
    python_tokenizer_init(&tokenizer, source);
    const char *rest = source.ptr;
    while (python_token_next(&tokenizer, &token) &&
           (token.kind == PYTHON_COMMENT || token.kind == PYTHON_STRING ||
            token.kind == PYTHON_NEWLINE))
        if (token.kind != PYTHON_STRING)
            rest = token.text.ptr + token.text.len;
    return tokenizer.problem ? source : str_skip(source, (size_t)(rest - source.ptr));
}

/* Whether a line starts "from a._b import" or the like. A false yes costs only time. */
static bool imports_private(struct str source)
{
    for (size_t at; (at = str_find(source, STR("from "))) != STR_NOT_FOUND;) {
        source = str_skip(source, at + strlen("from "));
        char before = '.';
        for (; source.len && !ascii_is_space(*source.ptr); source = str_skip(source, 1)) {
            if (before == '.' && *source.ptr == '_' && !str_starts(source, STR("__future__")))
                return true;
            before = *source.ptr;
        }
        if (str_starts(source, STR(" import _")))
            return true;
    }
    return false;
}

static void read_both(const struct api_state *state, struct api_pair *known, struct str old_source,
                      struct str new_source, struct arena *scratch)
{
    struct arena old_arena = {0};
    struct arena new_arena = {0};
    struct api_reading old = api_read(old_source, &old_arena);
    struct api_reading new = api_read(new_source, &new_arena);
    bool both = old.outline && new.outline;
    known->same_outline = both && python_outline_equal(old.outline, new.outline);
    if (both && old.outline->tokens + new.outline->tokens <= state->token_share) {
        known->new = new;
        arena_absorb(scratch, &new_arena);
        if (!known->same_outline) {
            known->old = old;
            arena_absorb(scratch, &old_arena);
        }
    }
    arena_release(&old_arena);
    arena_release(&new_arena);
}

/* Outlines the public modules that changed. All else is read later, if anything leads to it. */
static void inspect(void *state_, struct pair *pair, struct inspection *inspection)
{
    struct api_state *state = state_;
    struct api_pair *known = &state->study.pairs[pair->index];
    known->same_outline = pair->same_content;
    known->imports_private = true;
    if (!is_source(pair->old) || !is_source(pair->new) || !api_path_is_public(pair->new->target) ||
        pair->old_content.state != CONTENT_WHOLE || pair->new_content.state != CONTENT_WHOLE)
        return;
    struct str old = pair->old_content.bytes;
    struct str new = pair->new_content.bytes;
    known->same_outline = pair->same_content || str_eq(after_heading(old), after_heading(new));
    if (!known->same_outline)
        read_both(state, known, old, new, inspection->scratch);
    known->imports_private = state->private_may_differ && imports_private(new);
}

static void add_notes(const struct api_study *study)
{
    const struct review *review = study->review;
    const char *problem = NULL;
    struct str path = STR_NONE;
    size_t skipped = 0;
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct api_pair *known = &study->pairs[i];
        if ((known->new.problem || known->old.problem) && skipped++ == 0) {
            problem = known->new.problem ? known->new.problem : known->old.problem;
            path = (known->new.problem ? review->pairs[i].new : review->pairs[i].old)->path;
        }
    }
    if (skipped)
        wheel_report_add_note(review->report,
                              "API not compared in %zu Python file%s that cannot be parsed (%.*s: "
                              "%s%s).",
                              skipped, plural(skipped), STR_ARG(path), problem,
                              skipped > 1 ? ", and others" : "");
    if (study->cut_short)
        wheel_report_add_note(
            review->report,
            "API compared only in part: the code is too large or too tangled to follow.");
}

/* `start` could only guess, and how a member is compressed must not bear on the findings. */
static bool any_private_changed(const struct review *review)
{
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct pair *pair = &review->pairs[i];
        if (!pair->same_content && (is_private_source(pair->old) || is_private_source(pair->new)))
            return true;
    }
    return false;
}

static void conclude(void *state_, struct review *review)
{
    struct api_state *state = state_;
    struct api_side old;
    struct api_side new;
    api_side_init(&old, &state->study, review->old, false);
    api_side_init(&new, &state->study, review->new, true);
    api_compare(&old, &new, any_private_changed(review));
    add_notes(&state->study);
    content_release(&state->study.content);
    api_side_release(&old);
    api_side_release(&new);
}

const struct check check_api = {start, inspect, conclude};
