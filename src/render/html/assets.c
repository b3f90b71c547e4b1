/* The assembler embeds the files; scripts/render.mk tells make that this object depends on them. */
#include "render/html/page.h"

#ifdef __APPLE__
#define READ_ONLY_SECTION "__TEXT,__const"
#else
#define READ_ONLY_SECTION ".rodata"
#endif

#define EMBED(name, path)                                                        \
    __asm__(".pushsection " READ_ONLY_SECTION "\n.globl " #name "\n" #name ":\n" \
            ".incbin \"" path "\"\n.byte 0\n.popsection");                       \
    extern const char(name)[] __asm__(#name) __attribute__((visibility("hidden")))

EMBED(html_style_file, "src/render/html/report.css");
EMBED(html_script_file, "src/render/html/report.js");

struct str html_style(void)
{
    return str_from(html_style_file);
}

struct str html_script(void)
{
    return str_from(html_script_file);
}
