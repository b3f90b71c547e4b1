#include "base/digest.h"

#include <nettle/nettle-meta.h>
#include <nettle/version.h>

static const struct nettle_hash *const algorithms[] = {
    [DIGEST_SHA1] = &nettle_sha1,
    [DIGEST_SHA256] = &nettle_sha256,
    [DIGEST_SHA384] = &nettle_sha384,
    [DIGEST_SHA512] = &nettle_sha512,
};

void digest_init(struct digest *digest, enum digest_kind kind)
{
    digest->kind = kind;
    algorithms[kind]->init(&digest->state);
}

void digest_add(struct digest *digest, struct str bytes)
{
    if (bytes.len)
        algorithms[digest->kind]->update(&digest->state, bytes.len, (const uint8_t *)bytes.ptr);
}

size_t digest_finish(struct digest *digest, uint8_t *result)
{
    const struct nettle_hash *algorithm = algorithms[digest->kind];
#if NETTLE_VERSION_MAJOR >= 4
    algorithm->digest(&digest->state, result);
#else
    algorithm->digest(&digest->state, algorithm->digest_size, result);
#endif
    return algorithm->digest_size;
}

struct sha256 sha256_of(struct str bytes)
{
    struct sha256 result;
    struct digest digest;
    digest_init(&digest, DIGEST_SHA256);
    digest_add(&digest, bytes);
    digest_finish(&digest, result.bytes);
    return result;
}
