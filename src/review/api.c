/*
 * Public modules, classes, functions and methods that were added or removed, and signatures that
 * changed. Python can bind a name in ways that no reader of its source can follow, so wherever
 * there is such a doubt, nothing is called removed.
 *
 * The sweep outlines each module that changed, while the unchanged ones wait. Which of those matter
 * shows only in following imports and bases. So the comparison is tried, the modules that it missed
 * are asked for, and it is tried again until it misses none.
 */
#include "base/pool.h"
#include "review/api/comparison.h"

/* The budget grows with the source, of which real libraries take a fraction of a step a byte. */
#define BASE_STEPS 5000000
#define STEPS_PER_BYTE 2
#define MAX_STEPS 100000000

/* For all outlines together. Each module has its share, so that timing decides nothing. */
#define MAX_HELD_TOKENS 40000000

/* After so many tries, all that still waits is asked for. */
#define MAX_TRIES 6

struct api_state {
    struct api_study study;
    struct api_side old, new;
    uint64_t steps;
    uint64_t tokens_left, wave_bytes, wave_modules; /* what the shares of a wave are made from */
    unsigned tries;
    bool done;

    /* For each thread. They are freed when it is done, to make room for the later waves. */
    struct arena outlines[POOL_MAX_JOBS];
};

static bool is_source(const struct member *member)
{
    return api_role_of(member) <= API_STUB;
}

static bool is_own_source(const struct member *member)
{
    return is_source(member) && member->place.area == AREA_OWN;
}

static bool is_private_source(const struct member *member)
{
    return is_own_source(member) && !api_member_is_public(member);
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

static void add_to_wave(struct api_state *state, const struct member *member)
{
    if (!is_own_source(member))
        return;
    state->wave_bytes += min_size(member->size, PYTHON_MAX_BYTES);
    state->wave_modules++;
}

static void *start(struct review *review)
{
    struct api_state *state = arena_array(&review->scratch, 1, sizeof *state);
    state->study.review = review;
    state->study.pairs =
        arena_array(&review->scratch, review->pair_count, sizeof *state->study.pairs);
    state->steps = budget(review);
    state->tokens_left = MAX_HELD_TOKENS;
    api_side_init(&state->old, &state->study, review->old, false);
    api_side_init(&state->new, &state->study, review->new, true);
    for (size_t i = 0; review->old && i < review->pair_count; i++) {
        struct pair *pair = &review->pairs[i];
        struct api_pair *known = &state->study.pairs[i];
        if (!is_own_source(pair->old) && !is_own_source(pair->new))
            continue;
        known->imports_private = true;
        if (review_postpone(pair)) {
            known->same_outline = true;
            continue;
        }
        known->needed = true;
        add_to_wave(state, pair->old);
        add_to_wave(state, pair->new);
    }
    return state;
}

/* A mention, or a byte of source, takes far less room than a token of an outline. */
static size_t tokens_held(const struct python_outline *outline)
{
    return outline
               ? outline->tokens + outline->mention_count / 4 + outline->planting_source.len / 32
               : 0;
}

/* Half of the room goes by size, and half in equal parts, since small modules are the densest. */
static uint64_t token_share(const struct api_state *state, size_t bytes)
{
    uint64_t half = state->tokens_left / 2;
    return half * bytes / (state->wave_bytes + 1) + half / state->wave_modules;
}

static struct api_reading read_side(struct api_state *state, struct pair *pair, enum side side,
                                    const struct inspection *inspection)
{
    struct arena *arena = &state->outlines[inspection->worker];
    const struct python_file *file = pair_python(pair, side);
    struct python_outline outline;
    struct error error;
    struct api_reading reading = {0};
    struct arena mark = *arena;
    if (!file)
        reading.problem = "too large or unreadable";
    else if (!python_outline_read(&outline, file, arena, &error))
        reading.problem = arena_str(inspection->scratch, str_from(error.text)).ptr;
    else if (tokens_held(&outline) > token_share(state, file->text.len))
        reading.too_large = true;
    else
        reading.outline = arena_copy_array(arena, &outline, 1, sizeof outline);
    if (!reading.outline)
        arena_rewind(arena, mark);
    return reading;
}

static bool is_private_import(const struct python_binding *binding)
{
    if (binding->kind != PYTHON_IMPORT_FROM || str_is(binding->origin, "__future__"))
        return false;
    return api_name_is_private(binding->origin) || api_name_is_private(binding->original_name) ||
           str_find(binding->origin, STR("._")) != STR_NOT_FOUND;
}

static bool imports_private(const struct python_outline *outline)
{
    for (size_t i = 0; outline && i < outline->scope.count; i++)
        if (is_private_import(&outline->scope.bindings[i]))
            return true;
    return false;
}

/* Where the two outlines are equal, only the new one is kept. */
static void inspect(void *context, struct pair *pair, struct inspection *inspection)
{
    struct api_state *state = context;
    struct api_pair *known = &state->study.pairs[pair->index];
    if (!known->needed)
        return;
    bool both = is_source(pair->old) && is_source(pair->new);
    known->same_outline = pair->same_content || (both && pair_same_below_heading(pair));
    if (known->same_outline || is_own_source(pair->new))
        known->new = read_side(state, pair, NEW, inspection);
    if (!known->same_outline && is_own_source(pair->old)) {
        struct arena *arena = &state->outlines[inspection->worker], mark = *arena;
        struct api_reading old = read_side(state, pair, OLD, inspection);
        known->same_outline = old.outline && known->new.outline &&python_outline_equal(
                                                 old.outline, known->new.outline);
        if (known->same_outline)
            arena_rewind(arena, mark);
        else
            known->old = old;
    }
    if (both && api_member_is_public(pair->new))
        known->imports_private = imports_private(known->new.outline);
}

static bool any_private_changed(const struct api_study *study)
{
    for (size_t i = 0; i < study->review->pair_count; i++) {
        const struct pair *pair = &study->review->pairs[i];
        if ((is_private_source(pair->old) || is_private_source(pair->new)) &&
            (!study->pairs[i].same_outline || !str_eq(pair->old->path, pair->new->path)))
            return true;
    }
    return false;
}

static void add_notes(const struct api_study *study)
{
    const struct review *review = study->review;
    const char *problem = NULL;
    struct str path = STR_NONE;
    size_t skipped = 0;
    for (size_t i = 0; i < review->pair_count; i++) {
        const struct api_pair *known = &study->pairs[i];
        bool in_new = known->new.paid_for && known->new.problem;
        if ((in_new || (known->old.paid_for && known->old.problem)) && skipped++ == 0) {
            problem = in_new ? known->new.problem : known->old.problem;
            path = (in_new ? review->pairs[i].new : review->pairs[i].old)->path;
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

/* Compares the sides with the outlines that there are so far. False if one was missing. */
static bool try_comparison(struct api_state *state)
{
    struct api_study *study = &state->study;
    *study = (struct api_study){study->review, study->pairs, state->steps};
    for (size_t i = 0; i < study->review->pair_count; i++)
        study->pairs[i].old.paid_for = study->pairs[i].new.paid_for = false;
    api_compare(&state->old, &state->new, any_private_changed(study));
    api_forget_names(&state->old);
    api_forget_names(&state->new);
    return !study->incomplete;
}

static void ask(void *context, struct review *review)
{
    struct api_state *state = context;
    if (state->done)
        return;
    state->done = try_comparison(state);
    if (state->done) {
        api_side_release(&state->old);
        api_side_release(&state->new);
        for (size_t i = 0; i < POOL_MAX_JOBS; i++)
            arena_release(&state->outlines[i]);
        return;
    }
    state->tries++;
    state->wave_bytes = state->wave_modules = 0;
    state->tokens_left = MAX_HELD_TOKENS;
    for (size_t i = 0; i < review->pair_count; i++) {
        struct pair *pair = &review->pairs[i];
        struct api_pair *known = &state->study.pairs[i];
        state->tokens_left -= min_size(state->tokens_left, tokens_held(known->old.outline) +
                                                               tokens_held(known->new.outline));
        if (pair->turn == PAIR_WAITING && (known->needed || state->tries == MAX_TRIES)) {
            known->needed = true;
            pair->turn = PAIR_DUE;
            add_to_wave(state, pair->new);
        }
    }
}

static void conclude(void *context, struct review *review)
{
    (void)review;
    struct api_state *state = context;
    add_notes(&state->study);
}

const struct check check_api = {start, inspect, conclude, ask};
