/* The X.509 certificates of a PEM bundle. */
#ifndef WHL_PARSE_CERTIFICATES_H
#define WHL_PARSE_CERTIFICATES_H

#include "base/alloc.h"
#include "base/arena.h"
#include "base/digest.h"

struct certificate {
    struct sha256 digest; /* of its decoded bytes: the usual fingerprint */

    /* The "# Label:" above it, or else its subject's common name or organisation. May be empty. */
    struct str name;
    uint32_t first_line, last_line;
};

struct certificates {
    struct certificate *items;
    size_t len, cap;
};

/* Appends those whose BEGIN starts a line, as OpenSSL wants it. The names are copied to `arena`. */
void certificates_read(struct certificates *list, struct str text, struct arena *arena);

#endif
