/* The parts of a report's JSON that other documents have too. */
#ifndef WHL_RENDER_JSON_JSON_H
#define WHL_RENDER_JSON_JSON_H

#include "base/out.h"
#include "render/json/syntax.h"
#include "report/report.h"

/* Named "findings". */
void json_findings_field(struct out *out, const struct finding *findings, size_t count);

void json_wheel_side(struct buf *out, const struct wheel_side *side);

#endif
