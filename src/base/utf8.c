#include "base/utf8.h"

#include <utf8proc.h>

bool bytes_are_ascii(struct str bytes)
{
    uint64_t seen = 0, word;
    size_t at = 0;
    for (; at + sizeof word <= bytes.len; at += sizeof word) {
        memcpy(&word, bytes.ptr + at, sizeof word);
        seen |= word;
    }
    for (; at < bytes.len; at++)
        seen |= (uint8_t)bytes.ptr[at];
    return !(seen & 0x8080808080808080);
}

struct str utf8_valid_head(struct str bytes)
{
    size_t at = 0;
    while (at < bytes.len) {
        int32_t code;
        utf8proc_ssize_t width = 1;
        if (bytes.ptr[at] & 0x80)
            width = utf8proc_iterate((const uint8_t *)bytes.ptr + at,
                                     (utf8proc_ssize_t)(bytes.len - at), &code);
        if (width < 1)
            break;
        at += (size_t)width;
    }
    return str_head(bytes, at);
}
