/*
 * A region is a run of statements with the same forms on both sides, whose two edges lie on the
 * diff's own alignment. The second condition keeps a change from slipping between two views of the
 * member: a statement that moved across a reformatted one may be no changed line to the diff, and
 * folding the reformatted one would then leave nothing to see.
 */
#include "compare/fold/reformat.h"

#include "base/map.h"

struct region {
    uint32_t first[2]; /* statements */
    uint32_t count;
};

/* What comes before a line. */
struct lead {
    uint32_t changed;
    uint32_t kept; /* unchanged lines that are not blank */
};

struct search {
    struct member_diff *diff;
    const struct source *sources;
    struct lead *leads[2]; /* by line number, up to that after the last line read */
    uint32_t *ids[2];      /* by statement: equal for equal forms */
    uint32_t counts[2];
    size_t id_count;
    VEC(struct region) regions;
    bool may_reindent;
};

static const struct statement *statement_at(const struct search *search, enum side side,
                                            uint32_t index)
{
    return &search->sources[side].statements.items[index];
}

static struct lead *count_leads(const struct member_diff *diff, const struct source *source,
                                enum side side)
{
    uint32_t end = source->statements.items[source->statements.len - 1].end;
    struct lead *leads = xcalloc(end + 1, sizeof *leads);
    struct lead lead = {0};
    for (uint32_t number = 1; number < end; number++) {
        if (lead.changed < diff->lines[side].len &&
            diff->lines[side].items[lead.changed].number == number)
            lead.changed++;
        else
            lead.kept += str_trim(source_lines(source, number, number + 1)).len != 0;
        leads[number + 1] = lead;
    }
    return leads;
}

static void number_forms(struct search *search)
{
    struct map forms = {0};
    for (enum side side = OLD; side <= NEW; side++) {
        const struct source *source = &search->sources[side];
        search->counts[side] = (uint32_t)source->statements.len;
        search->ids[side] = xreallocarray(NULL, source->statements.len, sizeof(uint32_t));
        for (uint32_t i = 0; i < search->counts[side]; i++) {
            struct str form = statement_form(source, &source->statements.items[i]);
            search->ids[side][i] = (uint32_t)*map_put(&forms, form, forms.len);
        }
    }
    search->id_count = forms.len;
    map_release(&forms);
}

/* The lines at which a region starts, or after which it ends. */
static uint32_t edge_line(const struct search *search, const struct region *region, enum side side,
                          bool at_end)
{
    if (at_end)
        return statement_at(search, side, region->first[side] + region->count - 1)->end;
    return statement_at(search, side, region->first[side])->first;
}

static bool edge_is_aligned(const struct search *search, const struct region *region, bool at_end)
{
    return search->leads[OLD][edge_line(search, region, OLD, at_end)].kept ==
           search->leads[NEW][edge_line(search, region, NEW, at_end)].kept;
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

static void find_regions(struct search *search)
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
    const struct statement *statement = statement_at(search, side, index);
    return indentation_of(source_lines(&search->sources[side], statement->first, statement->end));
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

static struct edit name_edit(const struct search *search, const struct range numbers[2],
                             const struct range lines[2])
{
    struct str texts[2];
    for (enum side side = OLD; side <= NEW; side++)
        texts[side] = source_lines(&search->sources[side], numbers[side].first, numbers[side].end);
    struct ending_changes changes = compare_endings(texts[OLD], texts[NEW]);
    if (!changes.only_these || !changes.to_lf == !changes.to_crlf)
        return edit_of_reformatting(lines);
    return edit_of_line_endings(changes.to_lf > 0, (uint32_t)(changes.to_lf + changes.to_crlf),
                                lines);
}

static struct range changed_among(const struct search *search, enum side side, struct range numbers)
{
    return (struct range){search->leads[side][numbers.first].changed,
                          search->leads[side][numbers.end].changed};
}

/* Makes a candidate of the changed lines among those with these numbers. */
static void offer(struct search *search, const struct range numbers[2])
{
    struct member_diff *diff = search->diff;
    struct range lines[2] = {changed_among(search, OLD, numbers[OLD]),
                             changed_among(search, NEW, numbers[NEW])};
    if (!range_len(lines[OLD]) && !range_len(lines[NEW]))
        return;
    VEC_PUSH(&diff->edits, name_edit(search, numbers, lines));
    member_diff_add_candidate(diff, lines, diff->edits.len - 1);
    if (range_len(lines[OLD]) != range_len(lines[NEW]))
        return;
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < range_len(lines[side]); i++)
            diff->lines[side].items[lines[side].first + i].partner = lines[!side].first + i;
}

static void offer_region(struct search *search, const struct region *region)
{
    for (uint32_t i = 0; i < region->count; i++) {
        uint32_t old_at = region->first[OLD] + i, new_at = region->first[NEW] + i;
        const struct statement *old = statement_at(search, OLD, old_at);
        const struct statement *new = statement_at(search, NEW, new_at);
        if (i) /* the blank lines before it */
            offer(search, (struct range[]){{old[-1].end, old->first}, {new[-1].end, new->first}});
        if (search->may_reindent || str_eq(statement_indentation(search, OLD, old_at),
                                           statement_indentation(search, NEW, new_at)))
            offer(search, (struct range[]){{old->first, old->end}, {new->first, new->end}});
    }
}

static void set_zones(struct search *search, enum side side)
{
    uint32_t zone = 0;
    for (size_t i = 0; i < search->diff->lines[side].len; i++) {
        struct changed_line *changed = &search->diff->lines[side].items[i];
        while (zone / 2 < search->regions.len && edge_line(search, &search->regions.items[zone / 2],
                                                           side, zone % 2) <= changed->number)
            zone++;
        changed->zone = zone;
    }
}

/* The changed lines of a statement, or none if it lies in a region. The zones must be set. */
static struct range lines_left(const struct search *search, enum side side, uint32_t index)
{
    const struct statement *statement = statement_at(search, side, index);
    struct range lines =
        changed_among(search, side, (struct range){statement->first, statement->end});
    bool is_left = range_len(lines) && search->diff->lines[side].items[lines.first].zone % 2 == 0;
    return is_left ? lines : (struct range){0};
}

static void mark_moved(struct search *search)
{
    uint8_t *sides = xcalloc(search->id_count, 1);
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < search->counts[side]; i++)
            sides[search->ids[side][i]] |= range_len(lines_left(search, side, i)) ? 1 << side : 0;
    for (enum side side = OLD; side <= NEW; side++)
        for (uint32_t i = 0; i < search->counts[side]; i++)
            for (struct range lines = lines_left(search, side, i); range_len(lines); lines.first++)
                search->diff->lines[side].items[lines.first].moved =
                    sides[search->ids[side][i]] & 1 << !side;
    free(sides);
}

void find_reformatting(struct member_diff *diff, const struct source sources[2])
{
    struct search search = {.diff = diff, .sources = sources};
    for (enum side side = OLD; side <= NEW; side++)
        search.leads[side] = count_leads(diff, &sources[side], side);
    number_forms(&search);
    find_regions(&search);
    search.may_reindent = reindenting_hides_nothing(&search);
    for (size_t i = 0; i < search.regions.len; i++)
        offer_region(&search, &search.regions.items[i]);
    set_zones(&search, OLD);
    set_zones(&search, NEW);
    mark_moved(&search);
    for (enum side side = OLD; side <= NEW; side++) {
        free(search.ids[side]);
        free(search.leads[side]);
    }
    VEC_RELEASE(&search.regions);
}
