/* The formats behind render_report. Private to render/. */
#ifndef WHL_RENDER_FORMATS_H
#define WHL_RENDER_FORMATS_H

#include "base/out.h"
#include "render/options.h"

typedef void format_fn(struct out *out, const struct report *report,
                       const struct render_options *options);

format_fn render_text, render_patch, render_numstat, render_json, render_markdown, render_html;

#endif
