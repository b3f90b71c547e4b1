/*
 * Similarity as git measures it: contents are cut into lines, or 64 bytes of a longer one, and the
 * score is the bytes in chunks that both have, out of the larger size.
 */
#ifndef WHL_DIFF_CHUNKS_H
#define WHL_DIFF_CHUNKS_H

#include "base/str.h"

/* With 64 bits of a seeded hash, no input can bring about a collision. */
struct chunk {
    uint64_t hash; /* zero marks a free slot */
    uint32_t amount;
    uint32_t first_posting;
};

/* Zeroed, it is empty. Its owner frees `slots`. */
struct chunk_table {
    struct chunk *slots;
    size_t len, cap;
};

/* The slot of `hash`, or a free one. Room must have been reserved. */
static inline struct chunk *chunk_table_slot(const struct chunk_table *table, uint64_t hash)
{
    for (size_t at = (size_t)(hash >> 1);; at++) {
        struct chunk *slot = &table->slots[at & (table->cap - 1)];
        if (!slot->hash || slot->hash == hash)
            return slot;
    }
}

void chunk_table_reserve(struct chunk_table *table, size_t count);
void chunk_table_add(struct chunk_table *table, uint64_t hash, size_t amount);

/* The distinct chunks of a content. Zeroed, it is like nothing. */
struct signature {
    struct chunk *chunks;
    size_t count;
    size_t size;
};

/* In text, CRLF counts as LF. A content of too many chunks gets the zeroed signature. */
void signature_make(struct signature *signature, struct str bytes, bool text);
void signature_release(struct signature *signature);

/* The score of two contents, in per cent. */
unsigned similarity_of(struct str old, struct str new, bool text);

#endif
