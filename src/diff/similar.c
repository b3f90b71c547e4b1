#include "diff/similar.h"

#include "base/alloc.h"
#include "base/pool.h"

enum {
    FULL_SCORE = 60000,
    CANDIDATES = 4, /* kept for each new member, in case its best match is taken */
    FEW_POSTINGS = 8,
    MOST_ROUNDS = 8,
};

struct candidate {
    uint32_t score;
    bool same_name;
    size_t old, new;
};

/* A chunk of the new member at hand, and the old members that have it too, the last one first. */
struct lead {
    const struct posting *postings;
    uint32_t count, amount;
};

/* What one worker has summed for the new member at hand. */
struct tally {
    uint64_t *shared; /* by old member */
    VEC(uint32_t) touched;
    VEC(struct lead) leads; /* the rarest first */
    size_t followed;        /* so many of those are in the sums */
    uint64_t unfollowed;    /* the bytes of the others */
    uint64_t steps;
};

/*
 * Following every chunk is quadratic, since all members have some, such as a blank line. So only a
 * new member's best match is looked for, which its rare chunks mostly settle. It gets its other
 * candidates once it has lost that match; the outcome is as if all had them from the start.
 */
struct scoring {
    const struct similar_search *search;
    struct postings postings;
    struct candidate *candidates;
    bool *in_full;   /* by new member: it has, or is to get, all its candidates */
    VEC(size_t) due; /* the new members to score in this round */
    _Atomic uint64_t steps;
    struct tally tallies[POOL_MAX_JOBS];
};

static int best_first(const void *a, const void *b)
{
    const struct candidate *x = a, *y = b;
    if (x->score != y->score)
        return COMPARE(y->score, x->score);
    if (x->same_name != y->same_name)
        return COMPARE(y->same_name, x->same_name);
    return x->new != y->new ? COMPARE(x->new, y->new) : COMPARE(x->old, y->old);
}

static void keep_if_among_best(struct candidate *best, struct candidate candidate)
{
    for (size_t i = 0; i < CANDIDATES; i++) {
        if (best_first(&candidate, &best[i]) < 0) {
            struct candidate displaced = best[i];
            best[i] = candidate;
            candidate = displaced;
        }
    }
}

static int rarest_first(const void *left, const void *right)
{
    const struct lead *a = left, *b = right;
    return a->count != b->count ? COMPARE(a->count, b->count) : COMPARE(a->amount, b->amount);
}

static int by_falling_item(const void *left, const void *right)
{
    return COMPARE(((const struct posting *)right)->item, ((const struct posting *)left)->item);
}

static void find_leads(const struct scoring *scoring, const struct signature *new,
                       struct tally *tally)
{
    tally->leads.len = tally->followed = tally->unfollowed = tally->steps = 0;
    for (size_t c = 0; c < new->count; c++) {
        const struct chunk *slot = chunk_table_slot(&scoring->postings.table, new->chunks[c].hash);
        if (!slot->amount)
            continue;
        VEC_PUSH(&tally->leads, (struct lead){scoring->postings.items + slot->first_posting,
                                              slot->amount, new->chunks[c].amount});
        tally->unfollowed += new->chunks[c].amount;
    }
    VEC_SORT(&tally->leads, rarest_first);
}

/* Follows all the leads of one rarity, whose order among themselves is that of the seeded hash. */
static void follow_leads(struct tally *tally)
{
    const struct lead *lead = &tally->leads.items[tally->followed];
    for (uint32_t count = lead->count; tally->followed < tally->leads.len && lead->count == count;
         lead++, tally->followed++) {
        for (const struct posting *at = lead->postings; at < lead->postings + count; at++) {
            if (!tally->shared[at->item])
                VEC_PUSH(&tally->touched, at->item);
            tally->shared[at->item] += min_size(at->bytes, lead->amount);
        }
        tally->unfollowed -= lead->amount;
        tally->steps += count;
    }
}

/* All the bytes that an old member shares, those of the leads that were not followed too. */
static uint64_t all_shared(struct tally *tally, uint32_t old)
{
    uint64_t shared = tally->shared[old];
    for (size_t i = tally->followed; i < tally->leads.len; i++) {
        const struct lead *lead = &tally->leads.items[i];
        const struct posting *own = bsearch(&(struct posting){old}, lead->postings, lead->count,
                                            sizeof *own, by_falling_item);
        shared += own ? min_size(own->bytes, lead->amount) : 0;
    }
    tally->steps += tally->leads.len - tally->followed;
    return shared;
}

static uint32_t score_of(uint64_t shared, size_t old_size, size_t new_size)
{
    return (uint32_t)(shared * FULL_SCORE / max_size(old_size, new_size));
}

/* The old member that shares the most so far. */
static uint32_t find_leader(struct tally *tally)
{
    uint32_t leader = tally->touched.items[0];
    for (size_t i = 1; i < tally->touched.len; i++) {
        uint32_t old = tally->touched.items[i];
        if (tally->shared[old] > tally->shared[leader] ||
            (tally->shared[old] == tally->shared[leader] && old < leader))
            leader = old;
    }
    return leader;
}

/* Follows leads while they could bring a new rival. Returns the score that a candidate needs. */
static uint32_t follow_enough(const struct similar_search *search, size_t new_size, bool in_full,
                              struct tally *tally)
{
    uint32_t needed = FULL_SCORE / 2;
    for (uint64_t next_look = 0; tally->followed < tally->leads.len; follow_leads(tally)) {
        uint32_t count = tally->leads.items[tally->followed].count;
        if (!in_full && count > FEW_POSTINGS && count >= next_look && tally->touched.len) {
            uint32_t leader = find_leader(tally);
            needed =
                (uint32_t)max_size(needed, score_of(all_shared(tally, leader),
                                                    search->old[leader].signature.size, new_size));
            next_look = 2 * (uint64_t)count;
        }
        if (count > FEW_POSTINGS && score_of(tally->unfollowed, 0, new_size) < needed)
            break;
    }
    return needed;
}

/* Of twins only the first few can be among the best, and the first few of the same name. */
static void keep_twins(struct scoring *scoring, struct candidate found)
{
    const struct postings *postings = &scoring->postings;
    struct candidate *best = &scoring->candidates[found.new *CANDIDATES];
    if (found.score < best[CANDIDATES - 1].score)
        return;
    struct str name = str_basename(scoring->search->new[found.new].path);
    size_t twin = found.old, namesake = postings_find_namesake(postings, twin, name);
    for (size_t i = 0; i < CANDIDATES && namesake != NO_ITEM; i++) {
        keep_if_among_best(best, (struct candidate){found.score, true, namesake, found.new});
        namesake = postings->next_namesake[namesake];
    }
    for (size_t i = 0; i < CANDIDATES && twin != NO_ITEM; i++, twin = postings->next_twin[twin])
        if (!str_eq(str_basename(scoring->search->old[twin].path), name))
            keep_if_among_best(best, (struct candidate){found.score, false, twin, found.new});
}

static void score_new(void *context, size_t task, unsigned worker)
{
    struct scoring *scoring = context;
    const struct similar_search *search = scoring->search;
    if (scoring->steps > search->max_steps)
        return;
    size_t index = scoring->due.items[task], size = search->new[index].signature.size;
    struct tally *tally = &scoring->tallies[worker];
    if (!tally->shared)
        tally->shared = xcalloc(search->old_count, sizeof *tally->shared);
    find_leads(scoring, &search->new[index].signature, tally);
    uint32_t needed = follow_enough(search, size, scoring->in_full[index], tally);

    memset(&scoring->candidates[index * CANDIDATES], 0, CANDIDATES * sizeof *scoring->candidates);
    while (tally->touched.len) {
        uint32_t at = tally->touched.items[--tally->touched.len], score = 0;
        const struct similar_item *old = &search->old[at];
        if (score_of(tally->shared[at] + tally->unfollowed, old->signature.size, size) >= needed)
            score = score_of(all_shared(tally, at), old->signature.size, size);
        if (score >= needed)
            keep_twins(scoring, (struct candidate){score, .old = at, .new = index});
        tally->shared[at] = 0;
    }
    scoring->steps += tally->steps;
}

/* Takes the candidates best first into `joined`. A new member that is left out becomes due. */
static size_t choose_best(struct scoring *scoring, struct candidate *joined, bool is_last_round)
{
    const struct similar_search *search = scoring->search;
    size_t count = 0, chosen = 0;
    for (size_t i = 0; i < search->new_count * CANDIDATES; i++)
        if (scoring->candidates[i].score)
            joined[count++] = scoring->candidates[i];
    sort_array(joined, count, sizeof *joined, best_first);

    bool *old_taken = xcalloc(search->old_count + search->new_count, sizeof *old_taken);
    bool *new_taken = old_taken + search->old_count;
    for (size_t i = 0; i < count; i++) {
        if (old_taken[joined[i].old] || new_taken[joined[i].new])
            continue;
        old_taken[joined[i].old] = new_taken[joined[i].new] = true;
        joined[chosen++] = joined[i];
    }
    scoring->due.len = 0;
    for (size_t i = 0; i < search->new_count; i++) {
        if (!scoring->in_full[i] && scoring->candidates[i * CANDIDATES].score &&
            (!new_taken[i] || is_last_round)) {
            scoring->in_full[i] = true;
            VEC_PUSH(&scoring->due, i);
        }
    }
    free(old_taken);
    return chosen;
}

static bool join_best(struct scoring *scoring, void (*join)(void *context, size_t old, size_t new),
                      void *context)
{
    const struct similar_search *search = scoring->search;
    struct candidate *joined = xcalloc(search->new_count * CANDIDATES, sizeof *joined);
    size_t count = 0;
    for (size_t i = 0; i < search->new_count; i++)
        VEC_PUSH(&scoring->due, i);
    for (unsigned round = 1; scoring->due.len && scoring->steps <= search->max_steps; round++) {
        pool_run(search->jobs, scoring->due.len, score_new, scoring);
        count = choose_best(scoring, joined, round == MOST_ROUNDS);
    }
    bool affordable = scoring->steps <= search->max_steps;
    for (size_t i = 0; affordable && i < count; i++)
        join(context, joined[i].old, joined[i].new);
    free(joined);
    return affordable;
}

bool similar_pair(const struct similar_search *search,
                  void (*join)(void *context, size_t old, size_t new), void *context)
{
    struct scoring scoring = {
        .search = search,
        .candidates = xcalloc(search->new_count * CANDIDATES, sizeof *scoring.candidates),
        .in_full = xcalloc(search->new_count, sizeof *scoring.in_full),
    };
    bool affordable = postings_make(&scoring.postings, search->old, search->old_count, search->new,
                                    search->new_count) &&
                      join_best(&scoring, join, context);
    for (size_t i = 0; i < POOL_MAX_JOBS; i++) {
        free(scoring.tallies[i].shared);
        VEC_RELEASE(&scoring.tallies[i].touched);
        VEC_RELEASE(&scoring.tallies[i].leads);
    }
    VEC_RELEASE(&scoring.due);
    free(scoring.in_full);
    postings_release(&scoring.postings);
    free(scoring.candidates);
    return affordable;
}
