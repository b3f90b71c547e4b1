#include "run/caches.h"

enum {
    MOST_CACHES = 64,
    MOST_WHEEL_BYTES = 32 << 20, /* a cache takes about as much as its wheel, or less */
    USES = 2,                    /* once when the wheel came, and once when it went */
};

struct kept_cache {
    struct wheel_cache cache;
    size_t wheel_bytes;
    unsigned uses;
    struct buf id;
};

struct wheel_cache *caches_get(struct caches *caches, const struct loaded_wheel *wheel)
{
    if (!wheel->id.len)
        return NULL;
    size_t i = 0;
    while (i < caches->list.len && !str_eq(buf_str(&caches->list.items[i]->id), wheel->id))
        i++;
    if (i == caches->list.len) {
        VEC_PUSH(&caches->list, xcalloc(1, sizeof(struct kept_cache)));
        buf_add(&caches->list.items[i]->id, wheel->id);
        caches->list.items[i]->wheel_bytes = wheel->input.bytes.len;
    }
    caches->list.items[i]->uses++;
    return &caches->list.items[i]->cache;
}

static void drop(struct kept_cache *kept)
{
    wheel_cache_release(&kept->cache);
    buf_release(&kept->id);
    free(kept);
}

void caches_trim(struct caches *caches)
{
    size_t count = 0, bytes = 0;
    for (size_t i = caches->list.len; i--;) {
        struct kept_cache **kept = &caches->list.items[i];
        if ((*kept)->uses < USES && count < MOST_CACHES &&
            bytes + (*kept)->wheel_bytes <= MOST_WHEEL_BYTES) {
            count++;
            bytes += (*kept)->wheel_bytes;
        } else {
            drop(*kept);
            *kept = NULL;
        }
    }
    count = 0;
    for (size_t i = 0; i < caches->list.len; i++)
        if (caches->list.items[i])
            caches->list.items[count++] = caches->list.items[i];
    caches->list.len = count;
}

void caches_release(struct caches *caches)
{
    for (size_t i = 0; i < caches->list.len; i++)
        drop(caches->list.items[i]);
    VEC_RELEASE(&caches->list);
}
