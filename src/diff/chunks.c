#include "diff/chunks.h"

#include "base/alloc.h"
#include "base/map.h"

enum {
    LONGEST_CHUNK = 64,
    MOST_CHUNKS = 1 << 19, /* distinct ones in one content */
};

void chunk_table_reserve(struct chunk_table *table, size_t count)
{
    if (table->slots && 3 * count <= 2 * table->cap)
        return;
    struct chunk_table old = *table;
    for (table->cap = 16; 3 * count > 2 * table->cap;)
        table->cap *= 2;
    table->slots = xcalloc(table->cap, sizeof *table->slots);
    for (size_t i = 0; old.slots && i < old.cap; i++)
        if (old.slots[i].hash)
            *chunk_table_slot(table, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

void chunk_table_add(struct chunk_table *table, uint64_t hash, size_t amount)
{
    chunk_table_reserve(table, table->len + 1);
    struct chunk *slot = chunk_table_slot(table, hash);
    table->len += !slot->hash;
    slot->hash = hash;
    slot->amount += (uint32_t)amount;
}

/* Each distinct chunk with the bytes that it makes up; false if there are too many. */
static bool count_chunks(struct chunk_table *table, struct str bytes, bool text)
{
    chunk_table_reserve(table, min_size(bytes.len / LONGEST_CHUNK, MOST_CHUNKS));
    while (bytes.len && table->len < MOST_CHUNKS) {
        struct str chunk = str_head(bytes, LONGEST_CHUNK), rest;
        bool ends_line = str_cut(chunk, '\n', &chunk, &rest);
        bytes = str_skip(bytes, chunk.len + ends_line);
        if (text && ends_line)
            str_eat_end(&chunk, STR("\r"));
        chunk_table_add(table, hash_bytes(chunk) | 1, chunk.len + ends_line);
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
            shared += min_size(b.slots[i].amount, chunk_table_slot(&a, b.slots[i].hash)->amount);
    free(a.slots);
    free(b.slots);
    size_t larger = max_size(old.len, new.len);
    return larger ? (unsigned)(100 * shared / larger) : 0;
}
