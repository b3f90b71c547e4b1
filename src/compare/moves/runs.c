/* Statements of one block that moved together, unedited. */
#include "compare/moves/search.h"

enum {
    SHORTEST_RUN = 3,
    SHORTEST_RUN_LINES = 6, /* either will do */
};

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
        (new->runs_on_import && old->kind == UNIT_FUNCTION && !old->runs_on_import) ||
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

void find_moved_run(struct move_search *search, struct spot step)
{
    struct spot firsts[2] = {[NEW] = step};
    uint32_t longest = 0;
    const struct departure *like = first_departure(search, step_at(step, NEW));
    for (int tries = 0; like && tries < MOST_TRIES; like = next_departure(search, like)) {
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
            take_step((struct spot){firsts[side].mover, firsts[side].index + i}, side);
    struct unit *old = home_of(firsts[OLD], OLD);
    old->last_run.target = home_of(step, NEW);
    old->last_run.end = firsts[OLD].index + longest;
    list_move(search, (struct move){0}, firsts, (uint32_t[]){longest, longest});
}
