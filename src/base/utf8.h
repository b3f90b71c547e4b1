/* Telling what is UTF-8, and its normal forms. */
#ifndef WHL_BASE_UTF8_H
#define WHL_BASE_UTF8_H

#include "base/buf.h"

bool bytes_are_ascii(struct str bytes);

/* The longest start of `bytes` that is valid UTF-8. */
struct str utf8_valid_head(struct str bytes);

static inline bool utf8_is_valid(struct str bytes)
{
    return utf8_valid_head(bytes).len == bytes.len;
}

enum utf8_form {
    UTF8_NFC,
    UTF8_NFKC,
    UTF8_FOLDED, /* NFC without case */
};

/* Appends `text` in that form, or as it is if it is no UTF-8. */
void utf8_add_normal(struct buf *out, struct str text, enum utf8_form form);

#endif
