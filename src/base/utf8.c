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

void utf8_add_normal(struct buf *out, struct str text, enum utf8_form form)
{
    static const utf8proc_option_t options[] = {
        [UTF8_NFC] = UTF8PROC_COMPOSE,
        [UTF8_NFKC] = UTF8PROC_COMPOSE | UTF8PROC_COMPAT,
        [UTF8_FOLDED] = UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD,
    };
    uint8_t *normal = NULL;
    utf8proc_ssize_t len = 0;
    if (!bytes_are_ascii(text))
        len = utf8proc_map((const uint8_t *)text.ptr, (utf8proc_ssize_t)text.len, &normal,
                           options[form]);
    buf_add(out, len > 0 ? (struct str){(const char *)normal, (size_t)len} : text);
    free(normal);
}
