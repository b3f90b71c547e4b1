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

static inline uint64_t word_at(const char *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static inline uint64_t half_at(const char *at)
{
    uint32_t half;
    memcpy(&half, at, sizeof half);
    return half;
}

/* Both factors hold the seed, so that no input can be known to make a product zero. */
uint64_t hash_seeded(uint64_t seed, struct str bytes)
{
    const char *at = bytes.ptr;
    size_t len = bytes.len;
    uint64_t other_seed = seed * GOLDEN, hash = seed, a = 0, b = 0;
    if (len > 16) {
        for (; len > 16; at += 16, len -= 16)
            hash = mix(word_at(at) ^ other_seed, word_at(at + 8) ^ hash);
        a = word_at(at + len - 16);
        b = word_at(at + len - 8);
    } else if (len >= 4) {
        /* Four reads, which overlap as far as they must, cover any of these lengths. */
        size_t step = len / 8 * 4;
        a = half_at(at) << 32 | half_at(at + step);
        b = half_at(at + len - 4) << 32 | half_at(at + len - 4 - step);
    } else if (len) {
        a = (uint8_t)at[0] << 16 | (uint8_t)at[len / 2] << 8 | (uint8_t)at[len - 1];
    }
    return mix(mix(a ^ other_seed, b ^ hash) ^ bytes.len, GOLDEN);
}

uint64_t hash_bytes(struct str bytes)
{
    return hash_seeded(run_seed, bytes);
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
