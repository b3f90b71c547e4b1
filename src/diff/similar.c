#include "diff/similar.h"

#include "base/alloc.h"
#include "base/map.h"
#include "base/pool.h"

enum {
    LONGEST_CHUNK = 64,
    MOST_CHUNKS = 1 << 19, /* distinct ones in one content */
    FULL_SCORE = 60000,
    CANDIDATES = 4, /* kept for each new member, in case its best match is taken */
};

/* With 64 bits of a seeded hash, no input can bring about a collision. */
struct chunk {
    uint64_t hash; /* zero marks a free slot */
    uint32_t amount;
    uint32_t first_posting;
};

struct chunk_table {
    struct chunk *slots;
    size_t len, cap;
};

static struct chunk *table_slot(const struct chunk_table *table, uint64_t hash)
{
    for (size_t at = (size_t)(hash >> 1);; at++) {
        struct chunk *slot = &table->slots[at & (table->cap - 1)];
        if (!slot->hash || slot->hash == hash)
            return slot;
    }
}

static void table_reserve(struct chunk_table *table, size_t count)
{
    if (table->slots && 3 * count <= 2 * table->cap)
        return;
    struct chunk_table old = *table;
    for (table->cap = 16; 3 * count > 2 * table->cap;)
        table->cap *= 2;
    table->slots = xcalloc(table->cap, sizeof *table->slots);
    for (size_t i = 0; old.slots && i < old.cap; i++)
        if (old.slots[i].hash)
            *table_slot(table, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

static void table_add(struct chunk_table *table, uint64_t hash, size_t amount)
{
    table_reserve(table, table->len + 1);
    struct chunk *slot = table_slot(table, hash);
    table->len += !slot->hash;
    slot->hash = hash;
    slot->amount += (uint32_t)amount;
}

/* Each distinct chunk with the bytes that it makes up; false if there are too many. */
static bool count_chunks(struct chunk_table *table, struct str bytes, bool text)
{
    table_reserve(table, min_size(bytes.len / LONGEST_CHUNK, MOST_CHUNKS));
    while (bytes.len && table->len < MOST_CHUNKS) {
        struct str chunk = str_head(bytes, LONGEST_CHUNK), rest;
        bool ends_line = str_cut(chunk, '\n', &chunk, &rest);
        bytes = str_skip(bytes, chunk.len + ends_line);
        if (text && ends_line)
            str_eat_end(&chunk, STR("\r"));
        table_add(table, hash_bytes(chunk) | 1, chunk.len + ends_line);
    }
    return !bytes.len;
}

void signature_make(struct signature *signature, struct str bytes, bool text)
{
    struct chunk_table table = {0};
    *signature = (struct signature){0};
    if (bytes.len <= UINT32_MAX && count_chunks(&table, bytes, text)) {
        signature->size = bytes.len;
        signature->chunks = xcalloc(table.len, sizeof *signature->chunks);
        for (size_t i = 0; i < table.cap; i++)
            if (table.slots[i].hash)
                signature->chunks[signature->count++] = table.slots[i];
    }
    free(table.slots);
}

void signature_release(struct signature *signature)
{
    free(signature->chunks);
    *signature = (struct signature){0};
}

unsigned similarity_of(struct str old, struct str new, bool text)
{
    struct chunk_table a = {0}, b = {0};
    uint64_t shared = 0;
    count_chunks(&a, old, text);
    count_chunks(&b, new, text);
    for (size_t i = 0; i < b.cap; i++)
        if (b.slots[i].hash)
            shared += min_size(b.slots[i].amount, table_slot(&a, b.slots[i].hash)->amount);
    free(a.slots);
    free(b.slots);
    size_t larger = max_size(old.len, new.len);
    return larger ? (unsigned)(100 * shared / larger) : 0;
}

/* An old member that has a chunk, and how many bytes of it. */
struct posting {
    uint32_t item, bytes;
};

struct candidate {
    uint32_t score;
    bool same_name;
    size_t old, new;
};

/* What one worker has summed for the new member at hand. */
struct tally {
    uint64_t *shared; /* by old member */
    VEC(uint32_t) touched;
};

struct scoring {
    const struct similar_search *search;
    struct chunk_table index; /* here `amount` counts the chunk's postings */
    struct posting *postings;
    struct candidate *candidates;
    struct tally tallies[POOL_MAX_JOBS];
};

static void index_old(struct scoring *scoring, size_t total)
{
    const struct similar_search *search = scoring->search;
    table_reserve(&scoring->index, total / 2);
    for (size_t i = 0; i < search->old_count; i++)
        for (size_t c = 0; c < search->old[i].signature.count; c++)
            table_add(&scoring->index, search->old[i].signature.chunks[c].hash, 1);

    /* Each chunk starts past the end of its postings, and steps back as they are filled in. */
    uint32_t end = 0;
    for (size_t i = 0; i < scoring->index.cap; i++) {
        end += scoring->index.slots[i].amount;
        scoring->index.slots[i].first_posting = end;
    }
    scoring->postings = xcalloc(total, sizeof *scoring->postings);
    for (size_t i = 0; i < search->old_count; i++) {
        const struct signature *signature = &search->old[i].signature;
        for (size_t c = 0; c < signature->count; c++) {
            struct chunk *slot = table_slot(&scoring->index, signature->chunks[c].hash);
            scoring->postings[--slot->first_posting] =
                (struct posting){(uint32_t)i, signature->chunks[c].amount};
        }
    }
}

static bool within_limit(const struct scoring *scoring, size_t old_chunks)
{
    const struct similar_search *search = scoring->search;
    if ((uint64_t)old_chunks * search->new_count <= search->max_steps)
        return true;
    uint64_t steps = 0;
    for (size_t i = 0; i < search->new_count; i++)
        for (size_t c = 0; c < search->new[i].signature.count; c++)
            steps += table_slot(&scoring->index, search->new[i].signature.chunks[c].hash)->amount;
    return steps <= search->max_steps;
}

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

static void score_new(void *context, size_t index, unsigned worker)
{
    struct scoring *scoring = context;
    const struct similar_search *search = scoring->search;
    const struct similar_item *new = &search->new[index];
    struct tally *tally = &scoring->tallies[worker];
    if (!tally->shared)
        tally->shared = xcalloc(search->old_count, sizeof *tally->shared);
    for (size_t c = 0; c < new->signature.count; c++) {
        const struct chunk *chunk = &new->signature.chunks[c];
        const struct chunk *slot = table_slot(&scoring->index, chunk->hash);
        for (size_t p = 0; p < slot->amount; p++) {
            struct posting posting = scoring->postings[slot->first_posting + p];
            if (!tally->shared[posting.item])
                VEC_PUSH(&tally->touched, posting.item);
            tally->shared[posting.item] += min_size(posting.bytes, chunk->amount);
        }
    }
    while (tally->touched.len) {
        size_t at = tally->touched.items[--tally->touched.len];
        const struct similar_item *old = &search->old[at];
        uint64_t size = max_size(old->signature.size, new->signature.size);
        if (2 * tally->shared[at] >= size)
            keep_if_among_best(
                &scoring->candidates[index * CANDIDATES],
                (struct candidate){(uint32_t)(tally->shared[at] * FULL_SCORE / size),
                                   str_eq(str_basename(old->path), str_basename(new->path)), at,
                                   index});
        tally->shared[at] = 0;
    }
}

static void join_best(struct scoring *scoring, void (*join)(void *context, size_t old, size_t new),
                      void *context)
{
    const struct similar_search *search = scoring->search;
    size_t count = 0;
    for (size_t i = 0; i < search->new_count * CANDIDATES; i++)
        if (scoring->candidates[i].score)
            scoring->candidates[count++] = scoring->candidates[i];
    sort_array(scoring->candidates, count, sizeof *scoring->candidates, best_first);

    bool *old_taken = xcalloc(search->old_count + search->new_count, sizeof *old_taken);
    bool *new_taken = old_taken + search->old_count;
    for (const struct candidate *at = scoring->candidates; at < scoring->candidates + count; at++) {
        if (old_taken[at->old] || new_taken[at->new])
            continue;
        old_taken[at->old] = new_taken[at->new] = true;
        join(context, at->old, at->new);
    }
    free(old_taken);
}

bool similar_pair(const struct similar_search *search,
                  void (*join)(void *context, size_t old, size_t new), void *context)
{
    size_t total = 0;
    for (size_t i = 0; i < search->old_count; i++)
        total += search->old[i].signature.count;
    if (total > UINT32_MAX)
        return false;

    struct scoring scoring = {.search = search};
    index_old(&scoring, total);
    bool affordable = within_limit(&scoring, total);
    if (affordable) {
        scoring.candidates = xcalloc(search->new_count * CANDIDATES, sizeof *scoring.candidates);
        pool_run(search->jobs, search->new_count, score_new, &scoring);
        join_best(&scoring, join, context);
    }
    for (size_t i = 0; i < POOL_MAX_JOBS; i++) {
        free(scoring.tallies[i].shared);
        VEC_RELEASE(&scoring.tallies[i].touched);
    }
    free(scoring.index.slots);
    free(scoring.postings);
    free(scoring.candidates);
    return affordable;
}
