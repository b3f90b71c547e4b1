#include "archive/cache.h"

#include "base/alloc.h"

void wheel_cache_attach(struct wheel_cache *cache, struct wheel *wheel, const struct wheel *other)
{
    if (cache->count != wheel->member_count) {
        wheel_cache_release(cache);
        cache->count = wheel->member_count;
        cache->members = xcalloc(cache->count, sizeof(struct member_cache *));
    }
    for (size_t i = 0, guess = 0; i < cache->count; i++) {
        struct member *member = &wheel->members[i];
        if (!cache->members[i]) {
            const struct member *twin = other ? wheel_find_next(other, member->path, &guess) : NULL;
            bool shares = twin && twin->cache && twin->place.scheme == member->place.scheme &&
                          twin->place.area == member->place.area &&
                          member_stored_alike(twin, member);
            cache->members[i] = shares ? twin->cache : xcalloc(1, sizeof **cache->members);
            cache->members[i]->users++;
        }
        member->cache = cache->members[i];
    }
}

void wheel_cache_release(struct wheel_cache *cache)
{
    for (size_t i = 0; i < cache->count; i++) {
        struct member_cache *member = cache->members[i];
        if (--member->users)
            continue;
        free(member->imports);
        free(member->calls);
        free(member);
    }
    free(cache->members);
    *cache = (struct wheel_cache){0};
}
