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

struct keep render_needs(const struct render_options *options)
{
    bool full = options->detail == DETAIL_FULL;
    switch (options->format) {
    case FORMAT_NUMSTAT:
        return (struct keep){0};
    case FORMAT_PATCH:
        return (struct keep){
            .hunks = true, .bytes = true, .deleted_wheel = true, .added_lines = UINT64_MAX};
    case FORMAT_JSON:
        return (struct keep){.hunks = full,
                             .views = full,
                             .digests = true,
                             .roles = true,
                             .deleted_wheel = true,
                             .added_lines = UINT64_MAX};
    default:
        return (struct keep){.hunks = full,
                             .views = full,
                             .roles = options->format != FORMAT_TEXT,
                             .added_lines = options->max_added_lines};
    }
}
