/* The steps of a module, class or function vote for its origin, which is then compared with it. */
#include "compare/moves/search.h"

enum {
    DEEPEST_UNIT = 4 /* each level goes over the same steps again */
};

struct vote {
    struct spot unit;
    uint32_t weight;
};

struct votes {
    struct vote *items;
    size_t len, cap;
};

static void cast_votes(struct move_search *search, struct votes *votes, struct spot unit,
                       uint32_t index)
{
    const struct shape *shape = &unit.mover->sides[NEW];
    uint32_t level = shape->units[unit.index].level;
    const struct departure *first = first_departure(search, &shape->steps[index]), *like = first;
    for (int tries = 0; like && tries < MOST_TRIES; like = next_departure(search, like)) {
        struct spot origin = unit_of(like->spot, OLD);
        uint32_t hops = level ? shape->units[shape->steps[index].unit].level - level : UINT32_MAX;
        for (; hops && origin.index; hops--)
            origin.index = unit_at(origin, OLD)->parent;
        VEC_PUSH(votes, (struct vote){origin, 1 + 1000 / first->alike});
        tries++;
    }
}

static int compare_votes(const void *left, const void *right)
{
    const struct spot *a = left, *b = right;
    return a->mover != b->mover ? COMPARE(a->mover, b->mover) : COMPARE(a->index, b->index);
}

/* No `mover` if there is none. */
static struct spot likeliest_origin(struct move_search *search, struct spot unit)
{
    struct votes votes = {0};
    for (struct range steps = unit_at(unit, NEW)->steps; range_len(steps); steps.first++)
        cast_votes(search, &votes, unit, steps.first);
    VEC_SORT(&votes, compare_votes);
    struct spot best = {0};
    uint64_t most = 0, sum = 0;
    for (size_t i = 0; i < votes.len; i++) {
        const struct vote *vote = &votes.items[i];
        sum = vote->weight + (i && compare_votes(vote - 1, vote) == 0 ? sum : 0);
        best = sum > most ? vote->unit : best;
        most = sum > most ? sum : most;
    }
    VEC_RELEASE(&votes);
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

/* A step that is calm or taken gets a key of its own. */
static void match_steps(struct comparison *comparison)
{
    size_t count = comparison->counts[OLD] + comparison->counts[NEW], at = 0;
    uint64_t *keys = xcalloc(count, sizeof *keys);
    struct str *texts = xcalloc(count, sizeof *texts);
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < comparison->counts[side]; i++, at++) {
            const struct step *step = step_in(comparison, side, i);
            uint64_t depth = step->depth - step_in(comparison, side, 0)->depth;
            keys[at] = step->hash && !step->is_taken ? step->hash + depth : at;
            texts[at] = (struct str){(const char *)&keys[at], sizeof *keys};
        }
    comparison->partners = match_texts(texts, comparison->counts);
    free(texts);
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

/* Whether the diff has all the steps in which the two differ among its changed lines. */
static bool can_show_edits(const struct comparison *comparison)
{
    size_t unseen = 0;
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < comparison->counts[side]; i++)
            unseen += !step_in(comparison, side, i)->is_loose;
    for (uint32_t i = 0; i < comparison->counts[OLD]; i++)
        if (comparison->partners[i] != NO_PARTNER)
            unseen -= !step_in(comparison, OLD, i)->is_loose +
                      !step_in(comparison, NEW, comparison->partners[i])->is_loose;
    return !unseen;
}

/* By steps, and for a function also by lines: short ones share much by chance. */
static bool has_mostly_moved(const struct comparison *comparison)
{
    size_t steps = 0, lines = 0, all_lines = 0;
    for (uint32_t i = 0; i < comparison->counts[OLD]; i++) {
        const struct step *step = step_in(comparison, OLD, i);
        bool moves = comparison->partners[i] != NO_PARTNER && step->is_loose &&
                     step_in(comparison, NEW, comparison->partners[i])->is_loose;
        steps += moves;
        lines += moves ? range_len(step->lines) : 0;
        all_lines += range_len(step->lines);
    }
    return 2 * steps > max_size(comparison->counts[OLD], comparison->counts[NEW]) &&
           (3 * lines > all_lines || unit_at(comparison->units[OLD], OLD)->kind != UNIT_FUNCTION);
}

/* Of a statement that was edited, hides the lines after the first that are as they were. */
static void take_inner_lines(const struct spot steps[2])
{
    const struct step *old = step_at(steps[OLD], OLD), *new = step_at(steps[NEW], NEW);
    if (!old->is_loose || !new->is_loose || old->is_taken || new->is_taken ||
        unit_at(unit_of(steps[OLD], OLD), OLD)->partner != unit_at(unit_of(steps[NEW], NEW), NEW))
        return;
    struct line **olds = steps[OLD].mover->sides[OLD].changed + old->changed.first;
    struct line **news = steps[NEW].mover->sides[NEW].changed + new->changed.first;
    if (!range_len(old->changed) || !range_len(new->changed) ||
        !str_eq(line_text(*olds++), line_text(*news++)))
        return;
    uint32_t counts[2] = {range_len(old->changed) - 1, range_len(new->changed) - 1};
    struct str *texts = xcalloc(counts[OLD] + counts[NEW], sizeof *texts);
    for (uint32_t i = 0; i < counts[OLD] + counts[NEW]; i++)
        texts[i] = line_text(i < counts[OLD] ? olds[i] : news[i - counts[OLD]]);
    uint32_t *partners = match_texts(texts, counts);
    for (uint32_t i = 0; i < counts[OLD]; i++)
        if (partners[i] != NO_PARTNER && olds[i]->role == news[partners[i]]->role)
            olds[i]->role = news[partners[i]]->role = ROLE_MOVED;
    free(partners);
    free(texts);
}

/* Whether these steps are the first on each side after two that are the same, and differ. */
static bool start_an_edit(const struct comparison *comparison, uint32_t old, uint32_t new)
{
    bool follows = !old || comparison->partners[old - 1] != NO_PARTNER;
    uint32_t next = old;
    while (follows && next < comparison->counts[OLD] && comparison->partners[next] == NO_PARTNER)
        next++;
    return follows && (next == comparison->counts[OLD] || comparison->partners[next] > new);
}

static void marry(const struct spot units[2])
{
    unit_at(units[OLD], OLD)->partner = unit_at(units[NEW], NEW);
    unit_at(units[NEW], NEW)->partner = unit_at(units[OLD], OLD);
}

static void take_unit(struct move_search *search, const struct comparison *comparison)
{
    struct unit *old = unit_at(comparison->units[OLD], OLD);
    struct unit *new = unit_at(comparison->units[NEW], NEW);
    marry(comparison->units);
    size_t same = 0;
    for (uint32_t i = 0, j = 0; i < comparison->counts[OLD]; i++, j++) {
        bool is_same = comparison->partners[i] != NO_PARTNER;
        j = is_same ? comparison->partners[i] : j;
        struct spot steps[2] = {{comparison->firsts[OLD].mover, comparison->firsts[OLD].index + i},
                                {comparison->firsts[NEW].mover, comparison->firsts[NEW].index + j}};
        if (is_same) {
            take_step(steps[OLD], OLD);
            take_step(steps[NEW], NEW);
            marry((struct spot[]){unit_of(steps[OLD], OLD), unit_of(steps[NEW], NEW)});
            same++;
        } else if (j < comparison->counts[NEW] && start_an_edit(comparison, i, j)) {
            take_inner_lines(steps);
        }
    }
    struct move move = {new->name, .old_name = old->name,
                        .edited = 2 * same < comparison->counts[OLD] + comparison->counts[NEW]};
    list_move(search, move, comparison->firsts, comparison->counts);
}

void find_moved_unit(struct move_search *search, struct spot unit)
{
    const struct unit *new = unit_at(unit, NEW);
    if (new->partner || new->is_conditional || new->level > DEEPEST_UNIT ||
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
    for (uint32_t i = 0; i < comparison.counts[OLD]; i++)
        if (comparison.partners[i] != NO_PARTNER && !have_like_homes(&comparison, i))
            comparison.partners[i] = NO_PARTNER;
    if (has_mostly_moved(&comparison) && can_show_edits(&comparison))
        take_unit(search, &comparison);
    free(comparison.partners);
}
