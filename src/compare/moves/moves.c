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
