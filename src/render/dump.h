/*
 * A wheel as stable text, for git's textconv. Git diffs two dumps, so a dump holds no dates and no
 * version in folder names, and two archives that differ in any byte never give the same dump.
 *
 *     === demo/core.py        a member; diff.whl.xfuncname takes the name from here
 *     mode 100644
 *     text
 *     ---
 *      VALUE = 1              content, always after a space, so that it cannot pose as the rest
 *     === (archive)
 *     sha256 ...
 */
#ifndef WHL_RENDER_DUMP_H
#define WHL_RENDER_DUMP_H

#include "base/out.h"
#include "compare/compare.h"

void dump_wheel(struct out *out, const struct wheel_input *input, const struct limits *limits,
                unsigned jobs);

#endif
