/* What `check` prints. */
#ifndef WHL_RENDER_WHEELHOUSE_H
#define WHL_RENDER_WHEELHOUSE_H

#include "base/out.h"
#include "render/options.h"
#include "report/wheelhouse.h"

/* As text, JSON or Markdown. */
void render_wheelhouses(struct out *out, const struct wheelhouses *houses,
                        const struct render_options *options);

#endif
