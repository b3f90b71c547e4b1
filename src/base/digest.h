/* Message digests. The only part that knows which library computes them. */
#ifndef WHL_BASE_DIGEST_H
#define WHL_BASE_DIGEST_H

#include <nettle/sha1.h>
#include <nettle/sha2.h>

#include "base/str.h"

enum digest_kind {
    DIGEST_SHA1, /* only for the blob ids of a git patch */
    DIGEST_SHA256,
    DIGEST_SHA384,
    DIGEST_SHA512,
};

enum {
    DIGEST_MAX_SIZE = 64
};

struct digest {
    enum digest_kind kind;
    union {
        struct sha1_ctx sha1;
        struct sha256_ctx sha256;
        struct sha512_ctx sha512;
    } state;
};

void digest_init(struct digest *digest, enum digest_kind kind);
void digest_add(struct digest *digest, struct str bytes);

/* Writes the digest to `result`, which must have room for one of its kind, and returns its size. */
size_t digest_finish(struct digest *digest, uint8_t *result);

struct sha256 {
    uint8_t bytes[32];
};

struct sha256 sha256_of(struct str bytes);

static inline bool sha256_eq(const struct sha256 *a, const struct sha256 *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

#endif
