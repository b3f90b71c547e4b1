/*
 * A hash map from bytes to a number. Zeroed, it is empty. Keys are borrowed and must outlive it.
 * The hash is seeded afresh in each run, because keys come from input; so nothing that reaches
 * the output may depend on a hash value, and the map cannot be iterated.
 */
#ifndef WHL_BASE_MAP_H
#define WHL_BASE_MAP_H

#include "base/str.h"

struct map {
    struct map_slot *slots;
    size_t len;
    size_t cap;
};

/* The value of `key`, or NULL. Valid until the next map_put. Threads may share a map to read. */
size_t *map_get(const struct map *map, struct str key);

/* The value of `key`, which is `initial` if the key is new. Valid until the next map_put. */
size_t *map_put(struct map *map, struct str key, size_t initial);

/* Makes room for `count` keys in all. */
void map_reserve(struct map *map, size_t count);

void map_release(struct map *map);

/* The seeded hash that maps use. */
uint64_t hash_bytes(struct str bytes);

/* The same with another seed, which should look random. */
uint64_t hash_seeded(uint64_t seed, struct str bytes);

#endif
