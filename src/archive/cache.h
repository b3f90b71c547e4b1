/*
 * What has been worked out about a wheel's members, kept for a later comparison. In a history most
 * wheels are compared twice, and most members are in many wheels. No result depends on a cache.
 */
#ifndef WHL_ARCHIVE_CACHE_H
#define WHL_ARCHIVE_CACHE_H

#include "archive/content.h"

/* Wheels share it only for the same bytes at the same place, so no two pairs use it at once. */
struct member_cache {
    unsigned users;
    struct content content; /* absent or whole, but with bytes only if it has `memory` */

    /* Each pointer is NULL or one block for free(). */
    char *imports;              /* see review/tests.c */
    struct python_calls *calls; /* see review/powers.c */
    uint64_t packages;          /* with which `calls` was read */
};

/* Zeroed, it is empty. It is for one wheel's bytes, whatever their name. */
struct wheel_cache {
    struct member_cache **members;
    size_t count;
};

/*
 * Gives each member of `wheel` its `cache`, valid until this one is released. If this one is empty,
 * it shares those of the equal members of `other`.
 */
void wheel_cache_attach(struct wheel_cache *cache, struct wheel *wheel, const struct wheel *other);

/* As content_read, but the bytes may be the cache's. All caches together hold at most 16 MiB. */
void content_read_cached(struct content *content, const struct member *member,
                         const struct limits *limits);

void wheel_cache_release(struct wheel_cache *cache);

#endif
