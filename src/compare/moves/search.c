#include "compare/moves/search.h"

static struct str key_of(const struct step *step)
{
    return (struct str){(const char *)&step->hash, sizeof step->hash};
}

void list_departures(struct move_search *search, struct mover *mover)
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

static const struct departure *departure_at(const struct move_search *search, size_t link)
{
    return link ? &search->departures.items[link - 1] : NULL;
}

const struct departure *next_departure(const struct move_search *search,
                                       const struct departure *like)
{
    return departure_at(search, like->next);
}

const struct departure *first_departure(struct move_search *search, const struct step *step)
{
    size_t *link =
        step->is_loose && !step->is_taken ? map_get(&search->by_hash, key_of(step)) : NULL;
    while (link && *link && step_at(departure_at(search, *link)->spot, OLD)->is_taken)
        *link = departure_at(search, *link)->next;
    return link ? departure_at(search, *link) : NULL;
}

/* The comments and docstrings above a step go with it. */
void take_step(struct spot spot, enum side side)
{
    struct step *step = step_at(spot, side);
    struct line **lines = spot.mover->sides[side].changed;
    bool follows = spot.index && step[-1].is_taken;
    for (uint32_t i = follows ? step[-1].changed.end : step->changed.first; i < step->changed.end;
         i++)
        if (i < step->changed.first ? lines[i]->role != ROLE_CODE : step->is_free)
            lines[i]->role = ROLE_MOVED;
    step->is_taken = true;
}

void list_move(struct move_search *search, struct move move, const struct spot firsts[2],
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

/* `__init__.py` runs with any import from its folder. */
bool is_new_module(const struct mover *mover, const struct mover *origin)
{
    const struct pair *pair = mover->pair;
    struct str name = str_basename(pair->new->path);
    return !pair->old &&
           (!str_starts(name, STR("__")) || str_eq(name, str_basename(origin->pair->old->path)));
}
