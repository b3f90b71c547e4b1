#include "diff/postings.h"

#include "base/alloc.h"

/* Like a chunk's hash, a key is 64 seeded bits. */
static uint64_t mix(uint64_t a, uint64_t b)
{
    const uint64_t both[] = {a, b};
    return hash_bytes((struct str){(const char *)both, sizeof both});
}

static struct str key_text(const uint64_t *key)
{
    return (struct str){(const char *)key, sizeof *key};
}

static uint64_t namesake_key(size_t listed, struct str path)
{
    return mix(listed, hash_bytes(str_basename(path)));
}

static uint64_t twin_key(const struct postings *postings, const struct signature *signature)
{
    uint64_t key = mix(0, signature->size);
    for (size_t i = 0; i < signature->count; i++)
        if (chunk_table_slot(&postings->table, signature->chunks[i].hash)->hash)
            key += mix(signature->chunks[i].hash, signature->chunks[i].amount);
    return key;
}

/* Puts `item` at the head of the chain of `key`, and returns the former head. */
static size_t push(struct map *heads, const uint64_t *key, size_t item)
{
    size_t *head = map_put(heads, key_text(key), NO_ITEM), former = *head;
    *head = item;
    return former;
}

/* Returns, for each old member, the first of its twins. */
static size_t *chain_twins(struct postings *postings, const struct similar_item *old, size_t count)
{
    uint64_t *keys = arena_array(&postings->arena, 2 * count, sizeof *keys);
    size_t *first = arena_array(&postings->arena, 3 * count, sizeof *first);
    postings->next_twin = first + count;
    postings->next_namesake = first + 2 * count;
    struct map twins = {0};
    for (size_t i = count; i-- > 0;) {
        keys[i] = twin_key(postings, &old[i].signature);
        postings->next_twin[i] = push(&twins, &keys[i], i);
    }
    for (size_t i = count; i-- > 0;) {
        first[i] = *map_get(&twins, key_text(&keys[i]));
        keys[count + i] = namesake_key(first[i], old[i].path);
        postings->next_namesake[i] = push(&postings->namesakes, &keys[count + i], i);
    }
    map_release(&twins);
    return first;
}

/* Counts the postings of one member or, once there is room for them, fills them in. */
static void post(struct postings *postings, size_t item, const struct signature *signature)
{
    for (size_t c = 0; c < signature->count; c++) {
        struct chunk *slot = chunk_table_slot(&postings->table, signature->chunks[c].hash);
        if (slot->hash && !postings->items)
            slot->amount++;
        else if (slot->hash)
            postings->items[--slot->first_posting] =
                (struct posting){(uint32_t)item, signature->chunks[c].amount};
    }
}

bool postings_make(struct postings *postings, const struct similar_item *old, size_t old_count,
                   const struct similar_item *new, size_t new_count)
{
    *postings = (struct postings){0};
    size_t total = 0;
    for (size_t i = 0; i < new_count; i++)
        total += new[i].signature.count;
    chunk_table_reserve(&postings->table, total / 2);
    for (size_t i = 0; i < new_count; i++)
        for (size_t c = 0; c < new[i].signature.count; c++)
            chunk_table_add(&postings->table, new[i].signature.chunks[c].hash, 0);

    const size_t *first = chain_twins(postings, old, old_count);
    for (size_t i = 0; i < old_count; i++)
        if (first[i] == i)
            post(postings, i, &old[i].signature);
    /* Each chunk starts past the end of its postings, and steps back as they are filled in. */
    uint64_t end = 0;
    for (size_t i = 0; i < postings->table.cap; i++) {
        end += postings->table.slots[i].amount;
        postings->table.slots[i].first_posting = (uint32_t)end;
    }
    if (end > UINT32_MAX)
        return false;
    postings->items = xcalloc(end, sizeof *postings->items);
    for (size_t i = 0; i < old_count; i++)
        if (first[i] == i)
            post(postings, i, &old[i].signature);
    return true;
}

size_t postings_find_namesake(const struct postings *postings, size_t listed, struct str path)
{
    uint64_t key = namesake_key(listed, path);
    const size_t *first = map_get(&postings->namesakes, key_text(&key));
    return first ? *first : NO_ITEM;
}

void postings_release(struct postings *postings)
{
    free(postings->table.slots);
    free(postings->items);
    map_release(&postings->namesakes);
    arena_release(&postings->arena);
}
