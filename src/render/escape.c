#include "render/escape.h"

#include <utf8proc.h>

static bool is_invisible(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF ||
           category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

void escape_text(struct buf *out, struct str text)
{
    while (text.len) {
        size_t plain = 0;
        while (plain < text.len &&
               ((text.ptr[plain] >= ' ' && text.ptr[plain] < 0x7f) || text.ptr[plain] == '\t'))
            plain++;
        buf_add(out, str_head(text, plain));
        text = str_skip(text, plain);
        if (!text.len)
            break;
        int32_t code;
        utf8proc_ssize_t width =
            utf8proc_iterate((const uint8_t *)text.ptr, (utf8proc_ssize_t)text.len, &code);
        if (width <= 1) {
            buf_printf(out, "<%02X>", (uint8_t)text.ptr[0]);
            width = 1;
        } else if (is_invisible(code)) {
            buf_printf(out, "<U+%04X>", (unsigned)code);
        } else {
            buf_add(out, str_head(text, (size_t)width));
        }
        text = str_skip(text, (size_t)width);
    }
}
