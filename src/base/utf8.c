#include "base/utf8.h"

#include <utf8proc.h>

#include "base/scan.h"

bool bytes_are_ascii(struct str bytes)
{
    scan_block seen = {0};
    for (size_t at = 0; at < bytes.len; at += SCAN_BYTES)
        seen |= scan_before(bytes.ptr + at, bytes.ptr + bytes.len);
    return !scan_bits(seen);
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
