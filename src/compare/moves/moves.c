/* Modules, classes and functions are tried from the outside in. What is left may move in runs. */
#include "compare/moves/moves.h"

#include "compare/moves/search.h"

static int compare_moves(const void *left, const void *right)
{
    const struct move *a = left, *b = right;
    int order = str_cmp(a->paths[NEW], b->paths[NEW]);
    order = order ? order : COMPARE(a->lines[NEW].first, b->lines[NEW].first);
    order = order ? order : COMPARE(b->lines[NEW].last, a->lines[NEW].last);
    order = order ? order : str_cmp(a->paths[OLD], b->paths[OLD]);
    return order ? order : COMPARE(a->lines[OLD].first, b->lines[OLD].first);
}

static bool is_in_moved_unit(const struct shape *shape, uint32_t index)
{
    const struct unit *unit = &shape->units[index];
    if (unit->kind == UNIT_FUNCTION && unit->last_run.target)
        return true;
    while (!unit->partner && unit->level)
        unit = &shape->units[unit->parent];
    return unit->partner;
}

/* What is left of a function, a class or most of a module is what was edited on the way. */
static void mark_dropped(const struct shape *shape)
{
    size_t count = shape->units ? shape->units->steps.end : 0, taken = 0;
    for (size_t i = 0; i < count; i++)
        taken += shape->steps[i].is_taken;
    for (size_t i = 0; taken && i < count; i++)
        if (2 * taken > count || is_in_moved_unit(shape, shape->steps[i].unit))
            for (struct range at = shape->steps[i].changed; range_len(at); at.first++)
                shape->changed[at.first]->is_dropped = true;
}

void find_moves(struct mover *movers, size_t count, struct wheel_report *report)
{
    struct move_search search = {0};
    for (size_t i = count; i--;)
        list_departures(&search, &movers[i]);
    for (struct mover *mover = movers; mover < movers + count; mover++)
        for (uint32_t i = 0; i < mover->sides[NEW].unit_count; i++)
            find_moved_unit(&search, (struct spot){mover, i});
    for (struct mover *mover = movers; mover < movers + count; mover++)
        for (uint32_t i = 0; mover->sides[NEW].units && i < mover->sides[NEW].units->steps.end; i++)
            find_moved_run(&search, (struct spot){mover, i});
    for (size_t i = 0; i < count; i++)
        mark_dropped(&movers[i].sides[OLD]);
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
    VEC_RELEASE(&search.moves);
}
