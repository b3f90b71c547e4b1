#include "base/map.h"

#include <time.h>

#include "base/alloc.h"
#include "os/os.h"

struct map_slot {
    struct str key;
    uint64_t hash; /* zero marks a free slot */
    size_t value;
};

static const uint64_t GOLDEN = 0x9e3779b97f4a7c15;
static uint64_t run_seed;

/* Before main, so that threads only ever read the seed. */
__attribute__((constructor)) static void choose_seed(void)
{
    if (!os_random(&run_seed, sizeof run_seed))
        run_seed = (uint64_t)time(NULL) * GOLDEN ^ (uintptr_t)&run_seed;
}

static uint64_t mix(uint64_t a, uint64_t b)
{
#ifdef __SIZEOF_INT128__
    __uint128_t product = (__uint128_t)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
#else
    uint64_t product = (a ^ a >> 32) * (b | 1);
    return product ^ product >> 29;
#endif
}

static uint64_t hash_with(uint64_t seed, struct str bytes)
{
    uint64_t hash = mix(seed ^ bytes.len, GOLDEN);
    uint64_t word = 0;
    if (bytes.len < sizeof word) {
        for (size_t i = 0; i < bytes.len; i++)
            word = word << 8 | (uint8_t)bytes.ptr[i];
    } else {
        for (size_t at = 0; at + sizeof word < bytes.len; at += sizeof word) {
            memcpy(&word, bytes.ptr + at, sizeof word);
            hash = mix(hash ^ word, GOLDEN);
        }
        memcpy(&word, bytes.ptr + bytes.len - sizeof word, sizeof word);
    }
    return mix(mix(hash ^ word, GOLDEN) ^ seed, GOLDEN);
}

uint64_t hash_bytes(struct str bytes)
{
    return hash_with(run_seed, bytes);
}

static uint64_t slot_hash(struct str key)
{
    return hash_bytes(key) | (uint64_t)1 << 63;
}

static struct map_slot *find_slot(const struct map *map, struct str key, uint64_t hash)
{
    for (size_t at = (size_t)hash;; at++) {
        struct map_slot *slot = &map->slots[at & (map->cap - 1)];
        if (!slot->hash || (slot->hash == hash && str_eq(slot->key, key)))
            return slot;
    }
}

void map_reserve(struct map *map, size_t count)
{
    if (4 * count <= 3 * map->cap)
        return;
    struct map old = *map;
    for (map->cap = 32; 4 * count > 3 * map->cap;)
        map->cap *= 2;
    /* Not calloc: a fresh page that is read before it is written costs two faults. */
    map->slots = xreallocarray(NULL, map->cap, sizeof *map->slots);
    memset(map->slots, 0, map->cap * sizeof *map->slots);
    for (size_t i = 0; i < old.cap; i++)
        if (old.slots[i].hash)
            *find_slot(map, old.slots[i].key, old.slots[i].hash) = old.slots[i];
    free(old.slots);
}

size_t *map_get(const struct map *map, struct str key)
{
    if (!map->len)
        return NULL;
    struct map_slot *slot = find_slot(map, key, slot_hash(key));
    return slot->hash ? &slot->value : NULL;
}

size_t *map_put(struct map *map, struct str key, size_t initial)
{
    map_reserve(map, map->len + 1);
    uint64_t hash = slot_hash(key);
    struct map_slot *slot = find_slot(map, key, hash);
    if (!slot->hash) {
        *slot = (struct map_slot){key, hash, initial};
        map->len++;
    }
    return &slot->value;
}

void map_release(struct map *map)
{
    free(map->slots);
    *map = (struct map){0};
}
