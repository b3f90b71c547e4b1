/*
 * Modules, classes and functions are tried from the outside in: the statements of one vote for
 * where it came from, and it is then compared with that. What is left may still move in runs. A
 * statement is hidden only if it is free, so that what stays has the same blocks around it.
 */
#include "compare/marks/moves.h"

#include "base/map.h"

enum {
    MOST_TRIES = 4, /* of the old steps that are like a new one */
    SHORTEST_RUN = 3,
    SHORTEST_RUN_LINES = 6, /* either will do */
};

/* A step or a unit. */
struct spot {
    struct mover *mover;
    uint32_t index;
};

/* A loose step of an old side. */
struct departure {
    struct spot spot;
    uint32_t next;  /* the next with the same hash, plus one */
    uint32_t alike; /* how many there are from here on */
};

struct search {
    struct map by_hash; /* the first departure that is not known to be taken, plus one */
    VEC(struct departure) departures;
    VEC(struct vote) votes;
    VEC(struct move) moves;
};

struct vote {
    struct spot unit;
    uint32_t weight;
};

static struct step *step_at(struct spot spot, enum side side)
{
    return &spot.mover->sides[side].steps[spot.index];
}

static struct unit *unit_at(struct spot spot, enum side side)
{
    return &spot.mover->sides[side].units[spot.index];
}

static struct spot unit_of(struct spot step, enum side side)
{
    return (struct spot){step.mover, step_at(step, side)->unit};
}

static struct str key_of(const struct step *step)
{
    return (struct str){(const char *)&step->hash, sizeof step->hash};
}

static void list_departures(struct search *search, struct mover *mover)
{
    const struct shape *shape = &mover->sides[OLD];
    for (uint32_t i = shape->unit_count ? shape->units->steps.end : 0; i--;) {
        if (!shape->steps[i].is_loose)
            continue;
        size_t *first = map_put(&search->by_hash, key_of(&shape->steps[i]), 0);
        uint32_t alike = *first ? search->departures.items[*first - 1].alike : 0;
        VEC_PUSH(&search->departures, (struct departure){{mover, i}, (uint32_t)*first, alike + 1});
        *first = search->departures.len;
    }
}

static const struct departure *departure_at(const struct search *search, size_t link)
{
    return link ? &search->departures.items[link - 1] : NULL;
}

static const struct departure *first_departure(struct search *search, const struct step *step)
{
    size_t *link = step->is_loose && !step->is_taken ? map_get(&search->by_hash, key_of(step)) : NULL;
    while (link && *link && step_at(departure_at(search, *link)->spot, OLD)->is_taken)
        *link = departure_at(search, *link)->next;
    return link ? departure_at(search, *link) : NULL;
}

/* The comments and docstrings above a step go with it. */
static void take(struct spot spot, enum side side)
{
    struct step *step = step_at(spot, side);
    struct line **lines = spot.mover->sides[side].changed;
    bool follows = spot.index && step[-1].is_taken;
    for (uint32_t i = follows ? step[-1].changed.end : step->changed.first; i < step->changed.end;
         i++)
        if (i < step->changed.first ? lines[i]->role != ROLE_CODE : step->is_free)
            lines[i]->role = ROLE_MOVED;
    step->is_taken = true;
    spot.mover->has_given |= side == OLD;
}

static void add_move(struct search *search, struct move move, const struct spot firsts[2],
                     const uint32_t counts[2])
{
    for (enum side side = OLD; side <= NEW; side++) {
        const struct member_change *change = firsts[side].mover->pair->change;
        const struct step *first = step_at(firsts[side], side);
        move.paths[side] = side == OLD ? change->old.path : change->new.path;
        move.lines[side] =
            (struct line_span){first->lines.first, first[counts[side] - 1].lines.end - 1};
    }
    VEC_PUSH(&search->moves, move);
}

/* Whether its top level runs only once a new line imports it, or as that of `origin` did. */
static bool is_new_module(const struct mover *mover, const struct mover *origin)
{
    const struct pair *pair = mover->pair;
    struct str name = str_basename(pair->new->path);
    return !pair->old && (!str_starts(name, STR("__")) ||
                          str_eq(name, str_basename(origin->pair->old->path)));
}

static void cast_votes(struct search *search, struct spot unit, uint32_t index)
{
    const struct shape *shape = &unit.mover->sides[NEW];
    uint32_t level = shape->units[unit.index].level;
    const struct departure *first = first_departure(search, &shape->steps[index]), *like = first;
    for (int tries = 0; like && tries < MOST_TRIES; like = departure_at(search, like->next)) {
        struct spot origin = unit_of(like->spot, OLD);
        uint32_t hops = level ? shape->units[shape->steps[index].unit].level - level : UINT32_MAX;
        for (; hops && origin.index; hops--)
            origin.index = unit_at(origin, OLD)->parent;
        VEC_PUSH(&search->votes, (struct vote){origin, 1 + 1000 / first->alike});
        tries++;
    }
}

static int compare_votes(const void *left, const void *right)
{
    const struct spot *a = left, *b = right;
    return a->mover != b->mover ? COMPARE(a->mover, b->mover) : COMPARE(a->index, b->index);
}

/* No `mover` if there is none. */
static struct spot likeliest_origin(struct search *search, struct spot unit)
{
    search->votes.len = 0;
    for (struct range steps = unit_at(unit, NEW)->steps; range_len(steps); steps.first++)
        cast_votes(search, unit, steps.first);
    VEC_SORT(&search->votes, compare_votes);
    struct spot best = {0};
    uint64_t most = 0, sum = 0;
    for (size_t i = 0; i < search->votes.len; i++) {
        const struct vote *vote = &search->votes.items[i];
        sum = vote->weight + (i && compare_votes(vote - 1, vote) == 0 ? sum : 0);
        best = sum > most ? vote->unit : best;
        most = sum > most ? sum : most;
    }
    return best;
}

static bool may_move(const struct spot units[2])
{
    const struct unit *old = unit_at(units[OLD], OLD), *new = unit_at(units[NEW], NEW);
    uint32_t counts[2] = {range_len(old->steps), range_len(new->steps)};
    if (old->kind != new->kind || old->is_conditional || old->partner ||
        counts[OLD] >= 2 * counts[NEW] || counts[NEW] >= 2 * counts[OLD])
        return false;
    if (new->kind == UNIT_MODULE)
        return is_new_module(units[NEW].mover, units[OLD].mover);

    /* Of two definitions of one name, the later one wins. */
    return units[OLD].mover != units[NEW].mover || !(old->has_namesake || new->has_namesake);
}

/* Two units side by side. */
struct comparison {
    const struct spot *units;
    struct spot firsts[2]; /* steps */
    uint32_t counts[2];
    uint32_t *partners; /* of the old steps; both count from the first */
};

static struct step *step_in(const struct comparison *comparison, enum side side, uint32_t index)
{
    return step_at(comparison->firsts[side], side) + index;
}

static void match_steps(struct comparison *comparison)
{
    uint64_t *keys = xcalloc(comparison->counts[OLD] + comparison->counts[NEW], sizeof *keys);
    uint64_t *key = keys;
    uint32_t *ids[2];
    struct map numbers = {0};
    for (enum side side = OLD; side <= NEW; side++) {
        ids[side] = xcalloc(comparison->counts[side], sizeof *ids[side]);
        for (uint32_t i = 0; i < comparison->counts[side]; i++, key++) {
            const struct step *step = step_in(comparison, side, i);
            uint64_t depth = step->depth - step_in(comparison, side, 0)->depth;
            *key = step->hash && !step->is_taken ? step->hash + depth : (uint64_t)(key - keys);
            struct str text = {(const char *)key, sizeof *key};
            ids[side][i] = (uint32_t)*map_put(&numbers, text, numbers.len);
        }
    }
    comparison->partners = match_sequences(ids, comparison->counts, numbers.len);
    map_release(&numbers);
    free(ids[OLD]);
    free(ids[NEW]);
    free(keys);
}

/* Whether the two steps are in definitions whose headers are partners, all the way out. */
static bool have_like_homes(const struct comparison *comparison, uint32_t index)
{
    const struct spot *units = comparison->units;
    struct spot old = {units[OLD].mover, step_in(comparison, OLD, index)->unit};
    struct spot new = {units[NEW].mover,
                       step_in(comparison, NEW, comparison->partners[index])->unit};
    for (; old.index != units[OLD].index && new.index != units[NEW].index;
         old.index = unit_at(old, OLD)->parent, new.index = unit_at(new, NEW)->parent)
        if (comparison->partners[unit_at(old, OLD)->header - comparison->firsts[OLD].index] !=
            unit_at(new, NEW)->header - comparison->firsts[NEW].index)
            return false;
    return old.index == units[OLD].index && new.index == units[NEW].index;
}

/* Whether most of each has moved, and every step in which they differ can be shown. */
static bool is_convincing(struct comparison *comparison)
{
    size_t moved = 0, unseen = 0;
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < comparison->counts[side]; i++)
            unseen += !step_in(comparison, side, i)->is_loose;
    for (uint32_t i = 0; i < comparison->counts[OLD]; i++) {
        uint32_t *partner = &comparison->partners[i];
        if (*partner != NO_PARTNER && !have_like_homes(comparison, i))
            *partner = NO_PARTNER;
        if (*partner == NO_PARTNER)
            continue;
        size_t fixed =
            !step_in(comparison, OLD, i)->is_loose + !step_in(comparison, NEW, *partner)->is_loose;
        moved += !fixed;
        unseen -= fixed;
    }
    return !unseen && 2 * moved > max_size(comparison->counts[OLD], comparison->counts[NEW]);
}

static void take_unit(struct search *search, const struct comparison *comparison)
{
    size_t same = 0;
    for (uint32_t i = 0; i < comparison->counts[OLD]; i++) {
        if (comparison->partners[i] == NO_PARTNER)
            continue;
        struct spot old = comparison->firsts[OLD], new = comparison->firsts[NEW];
        old.index += i;
        new.index += comparison->partners[i];
        take(old, OLD);
        take(new, NEW);
        unit_at(unit_of(old, OLD), OLD)->partner = unit_at(unit_of(new, NEW), NEW);
        unit_at(unit_of(new, NEW), NEW)->partner = unit_at(unit_of(old, OLD), OLD);
        same++;
    }
    struct unit *old = unit_at(comparison->units[OLD], OLD);
    struct unit *new = unit_at(comparison->units[NEW], NEW);
    old->partner = new;
    new->partner = old;
    struct move move = {new->name, .old_name = old->name,
                        .edited = 2 * same < comparison->counts[OLD] + comparison->counts[NEW]};
    add_move(search, move, comparison->firsts, comparison->counts);
}

static void try_unit(struct search *search, struct spot unit)
{
    if (unit_at(unit, NEW)->partner || unit_at(unit, NEW)->is_conditional ||
        (!unit.index && unit.mover->pair->old))
        return;
    struct spot units[2] = {likeliest_origin(search, unit), unit};
    if (!units[OLD].mover || !may_move(units))
        return;
    struct comparison comparison = {units};
    for (enum side side = OLD; side <= NEW; side++) {
        struct range steps = unit_at(units[side], side)->steps;
        comparison.firsts[side] = (struct spot){units[side].mover, steps.first};
        comparison.counts[side] = range_len(steps);
    }
    match_steps(&comparison);
    if (is_convincing(&comparison))
        take_unit(search, &comparison);
    free(comparison.partners);
}

/* The unit whose body holds the step. */
static struct unit *home_of(struct spot step, enum side side)
{
    struct spot unit = unit_of(step, side);
    if (unit_at(unit, side)->steps.first == step.index)
        unit.index = unit_at(unit, side)->parent;
    return unit_at(unit, side);
}

static bool has_new_header(struct spot step, enum side side)
{
    const struct unit *home = home_of(step, side);
    step.index = home->header;
    return home->kind == UNIT_FUNCTION && range_len(step_at(step, side)->changed);
}

static bool may_start_run(const struct spot firsts[2])
{
    const struct unit *old = home_of(firsts[OLD], OLD), *new = home_of(firsts[NEW], NEW);
    if (step_at(firsts[OLD], OLD)->continues || step_at(firsts[NEW], NEW)->continues ||
        old->kind == UNIT_CLASS || old->partner == new ||
        (old->last_run.target == new && old->last_run.end > firsts[OLD].index))
        return false;
    if (new->kind != UNIT_FUNCTION)
        return !step_at(firsts[OLD], OLD)->depth && !step_at(firsts[NEW], NEW)->depth &&
               is_new_module(firsts[NEW].mover, firsts[OLD].mover);

    /* It may be one function under two names. */
    return firsts[OLD].mover != firsts[NEW].mover ||
           !(str_eq(old->name, new->name) ||
             (has_new_header(firsts[OLD], OLD) && has_new_header(firsts[NEW], NEW)));
}

/* How many steps from these on are the same, in whole compound statements of one block. */
static uint32_t run_length(const struct spot firsts[2])
{
    const struct step *old = step_at(firsts[OLD], OLD), *new = step_at(firsts[NEW], NEW);
    size_t room = min_size(firsts[OLD].mover->sides[OLD].units->steps.end - firsts[OLD].index,
                           firsts[NEW].mover->sides[NEW].units->steps.end - firsts[NEW].index);
    uint32_t length = 0;
    for (uint32_t i = 0; i < room && old[i].depth >= old->depth; i++) {
        if (old[i].hash != new[i].hash || old[i].depth - old->depth != new[i].depth - new->depth ||
            !old[i].is_free || !new[i].is_free || old[i].is_taken || new[i].is_taken)
            break;
        if (old[length].end == firsts[OLD].index + i + 1 &&
            new[length].end == firsts[NEW].index + i + 1)
            length = i + 1;
    }
    return length;
}

static void try_run(struct search *search, struct spot step)
{
    struct spot firsts[2] = {[NEW] = step};
    uint32_t longest = 0;
    const struct departure *like = first_departure(search, step_at(step, NEW));
    for (int tries = 0; like && tries < MOST_TRIES; like = departure_at(search, like->next)) {
        struct spot tried[2] = {like->spot, step};
        uint32_t length = may_start_run(tried) ? run_length(tried) : 0;
        firsts[OLD] = length > longest ? like->spot : firsts[OLD];
        longest = length > longest ? length : longest;
        tries++;
    }
    const struct step *first = step_at(step, NEW);
    if (!longest || (longest < SHORTEST_RUN &&
                     first[longest - 1].lines.end - first->lines.first < SHORTEST_RUN_LINES))
        return;
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < longest; i++)
            take((struct spot){firsts[side].mover, firsts[side].index + i}, side);
    struct unit *old = home_of(firsts[OLD], OLD);
    old->last_run.target = home_of(step, NEW);
    old->last_run.end = firsts[OLD].index + longest;
    add_move(search, (struct move){0}, firsts, (uint32_t[]){longest, longest});
}

static int compare_moves(const void *left, const void *right)
{
    const struct move *a = left, *b = right;
    int order = str_cmp(a->paths[NEW], b->paths[NEW]);
    order = order ? order : COMPARE(a->lines[NEW].first, b->lines[NEW].first);
    order = order ? order : COMPARE(b->lines[NEW].last, a->lines[NEW].last);
    order = order ? order : str_cmp(a->paths[OLD], b->paths[OLD]);
    return order ? order : COMPARE(a->lines[OLD].first, b->lines[OLD].first);
}

void find_moves(struct mover *movers, size_t count, struct wheel_report *report)
{
    struct search search = {0};
    for (size_t i = count; i--;)
        list_departures(&search, &movers[i]);
    for (struct mover *mover = movers; mover < movers + count; mover++)
        for (uint32_t i = 0; i < mover->sides[NEW].unit_count; i++)
            try_unit(&search, (struct spot){mover, i});
    for (struct mover *mover = movers; mover < movers + count; mover++)
        for (uint32_t i = 0; mover->sides[NEW].units && i < mover->sides[NEW].units->steps.end; i++)
            try_run(&search, (struct spot){mover, i});
    VEC_SORT(&search.moves, compare_moves);
    for (size_t i = 0; i < search.moves.len; i++) {
        struct move *move = &search.moves.items[i];
        move->old_name = arena_str(&report->arena, move->old_name);
        move->name = arena_str(&report->arena, move->name);
    }
    report->moves =
        arena_copy_array(&report->arena, search.moves.items, search.moves.len, sizeof(struct move));
    report->move_count = search.moves.len;
    map_release(&search.by_hash);
    VEC_RELEASE(&search.departures);
    VEC_RELEASE(&search.votes);
    VEC_RELEASE(&search.moves);
}
