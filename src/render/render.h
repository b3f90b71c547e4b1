/* Printing a report. A renderer sees only the report, and knows no finding by its id. */
#ifndef WHL_RENDER_RENDER_H
#define WHL_RENDER_RENDER_H

#include "base/out.h"
#include "render/options.h"

/* A whole document in `options->format`. */
void render_report(struct out *out, const struct report *report,
                   const struct render_options *options);

#endif
