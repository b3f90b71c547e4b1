/* CRLF against LF. Lines are git's: a '\r' is part of an ending only right before a '\n'. */
#ifndef WHL_BASE_ENDINGS_H
#define WHL_BASE_ENDINGS_H

#include "base/digest.h"

/* For a line that has already lost its '\n'. */
static inline struct str without_cr(struct str line)
{
    line.len -= line.len && line.ptr[line.len - 1] == '\r';
    return line;
}

/* The endings that a text has, as bits. */
enum endings {
    ENDINGS_NONE = 0,
    ENDINGS_LF = 1,
    ENDINGS_CRLF = 2,
    ENDINGS_MIXED = ENDINGS_LF | ENDINGS_CRLF,
};

enum endings endings_of(struct str text);

struct ending_changes {
    bool only_these;       /* the texts are the same but for their endings */
    size_t to_lf, to_crlf; /* if so, the lines whose ending changed */
};

struct ending_changes compare_endings(struct str old, struct str new);

/* The digest of `text` with LF for each CRLF. `exact` is that of the text as it is. */
struct sha256 sha256_with_lf(struct str text, const struct sha256 *exact);

#endif
