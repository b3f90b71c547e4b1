/* Telling what is UTF-8. */
#ifndef WHL_BASE_UTF8_H
#define WHL_BASE_UTF8_H

#include "base/str.h"

bool bytes_are_ascii(struct str bytes);

/* The longest start of `bytes` that is valid UTF-8. */
struct str utf8_valid_head(struct str bytes);

static inline bool utf8_is_valid(struct str bytes)
{
    return utf8_valid_head(bytes).len == bytes.len;
}

#endif
