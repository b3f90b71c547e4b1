/*
 * What the two searches for moves share. A statement is hidden only if it is free, so that what
 * stays has the same blocks around it. For this folder alone.
 */
#ifndef WHL_COMPARE_MOVES_SEARCH_H
#define WHL_COMPARE_MOVES_SEARCH_H

#include "base/map.h"
#include "compare/moves/shape.h"

enum {
    MOST_TRIES = 4 /* of the old steps that are like a new one */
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

struct move_search {
    struct map by_hash; /* the first departure that is not known to be taken, plus one */
    VEC(struct departure) departures;
    VEC(struct move) moves;
};

static inline struct step *step_at(struct spot spot, enum side side)
{
    return &spot.mover->sides[side].steps[spot.index];
}

static inline struct unit *unit_at(struct spot spot, enum side side)
{
    return &spot.mover->sides[side].units[spot.index];
}

static inline struct spot unit_of(struct spot step, enum side side)
{
    return (struct spot){step.mover, step_at(step, side)->unit};
}

/* Those of the mover's old side come before all that were listed earlier. */
void list_departures(struct move_search *search, struct mover *mover);

/* The departures with the hash of a new step that is loose and not taken. NULL at the end. */
const struct departure *first_departure(struct move_search *search, const struct step *step);
const struct departure *next_departure(const struct move_search *search,
                                       const struct departure *like);

/* Marks a step as a part of a move, and hides it if it is free. */
void take_step(struct spot spot, enum side side);

/* Lists a move, with the places of so many steps from `firsts` on. */
void list_move(struct move_search *search, struct move move, const struct spot firsts[2],
               const uint32_t counts[2]);

/* Whether its top level runs only once a new line imports it, or as that of `origin` did. */
bool is_new_module(const struct mover *mover, const struct mover *origin);

/* Each looks for the origin of a unit, or of a run from a step on, of a new side. */
void find_moved_unit(struct move_search *search, struct spot unit);
void find_moved_run(struct move_search *search, struct spot step);

#endif
