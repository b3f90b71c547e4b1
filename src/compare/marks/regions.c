/*
 * A region is a run of statements with the same forms on both sides, whose two edges lie on the
 * diff's own alignment. The second condition keeps a change from slipping between two views of the
 * member: a statement that moved across a reformatted one may be no changed line to the diff, and
 * hiding the reformatted one would then leave nothing to see.
 */
#include "compare/marks/regions.h"

#include "base/map.h"

struct region {
    uint32_t first[2]; /* statements */
    uint32_t count;
};

struct search {
    struct source *sources;
    uint32_t *ids[2]; /* by statement: equal for equal forms */
    uint32_t counts[2];
    size_t id_count;
    VEC(struct region) regions;
};

static struct statement *statement_at(const struct search *search, enum side side, uint32_t index)
{
    return &search->sources[side].statements.items[index];
}

static void count_kept(struct source *source, const struct source *other)
{
    for (uint32_t number = 1; number <= source->line_count; number++) {
        struct source_line *line = &source->lines[number];
        line[1].kept =
            line->kept + (line->twin &&
                          (line->role == ROLE_CODE || other->lines[line->twin].role == ROLE_CODE) &&
                          str_trim(source_line_text(source, number)).len);
    }
}

/* A calm statement and its partner get a number to themselves. */
static void number_forms(struct search *search)
{
    struct map forms = {0};
    for (enum side side = OLD; side <= NEW; side++) {
        const struct source *source = &search->sources[side];
        search->counts[side] = (uint32_t)source->statements.len;
        search->ids[side] = xreallocarray(NULL, source->statements.len, sizeof(uint32_t));
        for (uint32_t i = 0; i < search->counts[side]; i++) {
            struct statement *statement = statement_at(search, side, i);
            size_t id = search->id_count;
            if (!statement->is_calm)
                id = *map_put(&forms, statement_form(source, statement), id);
            else if (side == NEW)
                id = search->ids[OLD][statement->partner];
            search->id_count += id == search->id_count;
            search->ids[side][i] = (uint32_t)id;
            statement->partner = NO_PARTNER;
        }
    }
    map_release(&forms);
}

/* The lines at which a region starts, or after which it ends. */
static uint32_t edge_line(const struct search *search, const struct region *region, enum side side,
                          bool at_end)
{
    if (at_end)
        return statement_at(search, side, region->first[side] + region->count - 1)->lines.end;
    return statement_at(search, side, region->first[side])->lines.first;
}

static bool edge_is_aligned(const struct search *search, const struct region *region, bool at_end)
{
    return search->sources[OLD].lines[edge_line(search, region, OLD, at_end)].kept ==
           search->sources[NEW].lines[edge_line(search, region, NEW, at_end)].kept;
}

static void add_region(struct search *search, struct region region)
{
    for (; region.count && !edge_is_aligned(search, &region, false); region.count--) {
        region.first[OLD]++;
        region.first[NEW]++;
    }
    while (region.count && !edge_is_aligned(search, &region, true))
        region.count--;
    if (region.count)
        VEC_PUSH(&search->regions, region);
}

static void match_statements(struct search *search)
{
    uint32_t *partners = match_sequences(search->ids, search->counts, search->id_count);
    uint32_t count = search->counts[OLD];
    for (uint32_t first = 0, end; first < count; first = end) {
        end = first + 1;
        if (partners[first] == NO_PARTNER)
            continue;
        while (end < count && partners[end] == partners[end - 1] + 1)
            end++;
        add_region(search, (struct region){{first, partners[first]}, end - first});
    }
    free(partners);
}

static struct str statement_indentation(const struct search *search, enum side side, uint32_t index)
{
    return indentation_of(
        source_text(&search->sources[side], statement_at(search, side, index)->lines));
}

/* Whether equal indentation means equal depth, among the statements between two regions. */
static bool depths_agree(const struct search *search, const struct range between[2])
{
    enum {
        UNSEEN = 0,
        MIXED = 255
    };
    uint8_t by_width[128] = {UNSEEN};
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = between[side].first; i < between[side].end; i++) {
            unsigned depth = statement_at(search, side, i)->depth;
            if (depth == DEPTH_NONE)
                continue;
            uint8_t *seen = &by_width[statement_indentation(search, side, i).len % sizeof by_width];
            bool agrees = *seen == UNSEEN || *seen == depth + 1;
            if (side == OLD)
                *seen = agrees ? (uint8_t)(depth + 1) : MIXED;
            else if (!agrees)
                return false;
        }
    return true;
}

/*
 * A line that keeps its indentation while those around it get more moves to another block, though
 * it has not changed. Only the re-indented lines show that.
 */
static bool reindenting_hides_nothing(const struct search *search)
{
    struct range between[2] = {0};
    for (size_t i = 0; i <= search->regions.len; i++) {
        const struct region *region = i < search->regions.len ? &search->regions.items[i] : NULL;
        for (enum side side = OLD; side <= NEW; side++)
            between[side].end = region ? region->first[side] : search->counts[side];
        if (!depths_agree(search, between))
            return false;
        for (enum side side = OLD; region && side <= NEW; side++)
            between[side].first = region->first[side] + region->count;
    }
    return true;
}

static void set_partners(struct search *search, const struct region *region, bool may_reindent)
{
    for (uint32_t i = 0; i < region->count; i++) {
        uint32_t old = region->first[OLD] + i, new = region->first[NEW] + i;
        if (may_reindent || str_eq(statement_indentation(search, OLD, old),
                                   statement_indentation(search, NEW, new))) {
            statement_at(search, OLD, old)->partner = new;
            statement_at(search, NEW, new)->partner = old;
        }
    }
}

static void set_zones(struct search *search, enum side side)
{
    struct source *source = &search->sources[side];
    for (uint32_t number = 1, zone = 0; number <= source->line_count; number++) {
        while (zone / 2 < search->regions.len &&
               edge_line(search, &search->regions.items[zone / 2], side, zone % 2) <= number)
            zone++;
        source->lines[number].zone = zone;
        if (!source->lines[number].twin)
            source->changed.items[source->lines[number].changed]->group = (uint8_t)zone;
    }
}

static bool is_left(const struct search *search, enum side side, uint32_t index)
{
    const struct statement *statement = statement_at(search, side, index);
    return statement->partner == NO_PARTNER &&
           range_len(source_changed(&search->sources[side], statement->lines));
}

/* A statement that is left over on both sides has changed places. */
static void mark_displaced(struct search *search)
{
    uint8_t *sides = xcalloc(search->id_count, 1);
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < search->counts[side]; i++)
            sides[search->ids[side][i]] |= is_left(search, side, i) ? 1 << side : 0;
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < search->counts[side]; i++)
            if (is_left(search, side, i) && sides[search->ids[side][i]] & 1 << !side)
                for (struct range at = statement_at(search, side, i)->lines; range_len(at);)
                    search->sources[side].lines[at.first++].stays = true;
    free(sides);
}

void find_regions(struct source sources[2])
{
    struct search search = {sources};
    count_kept(&sources[OLD], &sources[NEW]);
    count_kept(&sources[NEW], &sources[OLD]);
    number_forms(&search);
    match_statements(&search);
    bool may_reindent = reindenting_hides_nothing(&search);
    for (size_t i = 0; i < search.regions.len; i++)
        set_partners(&search, &search.regions.items[i], may_reindent);
    mark_displaced(&search);
    for (enum side side = OLD; side <= NEW; side++) {
        set_zones(&search, side);
        free(search.ids[side]);
    }
    VEC_RELEASE(&search.regions);
}
