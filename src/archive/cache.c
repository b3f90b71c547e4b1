#include "archive/cache.h"

#include <stdatomic.h>

#include "base/alloc.h"

enum {
    MOST_HELD_BYTES = 16 << 20
};

static atomic_size_t held_bytes;

static void keep_content(struct member_cache *cache, struct content *content)
{
    cache->content = *content;
    if (content->memory && held_bytes + content->bytes.len <= MOST_HELD_BYTES) {
        held_bytes += content->bytes.len;
        content->memory = NULL;
    } else {
        cache->content.memory = NULL;
        cache->content.bytes = STR_NONE;
    }
}

void content_read_cached(struct content *content, const struct member *member,
                         const struct limits *limits)
{
    struct member_cache *cache = member ? member->cache : NULL;
    if (!cache || member_size_bound(member) > limits->member_bytes) {
        content_read(content, member, limits);
    } else if (cache->content.memory) {
        *content = cache->content;
        content->memory = NULL;
    } else {
        content_read_bytes(content, member, limits);
        if (content->state != CONTENT_WHOLE)
            return;
        bool is_known = cache->content.state == CONTENT_WHOLE;
        content->digest = is_known ? cache->content.digest : sha256_of(content->bytes);
        keep_content(cache, content);
    }
}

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
        held_bytes -= member->content.bytes.len;
        content_release(&member->content);
        free(member->imports);
        free(member->calls);
        free(member);
    }
    free(cache->members);
    *cache = (struct wheel_cache){0};
}
