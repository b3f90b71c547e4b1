#include "render/render.h"

#include "render/formats.h"

void render_report(struct out *out, const struct report *report,
                   const struct render_options *options)
{
    static format_fn *const formats[] = {
        [FORMAT_TEXT] = render_text,         [FORMAT_PATCH] = render_patch,
        [FORMAT_NUMSTAT] = render_numstat,   [FORMAT_JSON] = render_json,
        [FORMAT_MARKDOWN] = render_markdown, [FORMAT_HTML] = render_html,
    };
    formats[options->format](out, report, options);
}
