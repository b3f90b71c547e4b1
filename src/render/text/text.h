/* Pieces of the text format, for the commands that put wheels into git's own output. */
#ifndef WHL_RENDER_TEXT_TEXT_H
#define WHL_RENDER_TEXT_TEXT_H

#include "base/out.h"
#include "render/options.h"
#include "render/reader/findings.h"

/*
 * One wheel: the overview and the members. With a `memory`, findings that an earlier platform of
 * the same upgrade had are only counted.
 */
void render_text_wheel(struct out *out, const struct wheel_report *wheel,
                       const struct render_options *options, struct review_memory *memory);

/* The table of the wheels. `as_hunk` wraps it as the overview is, so that delta keeps it. */
void render_text_table(struct out *out, const struct report *report,
                       const struct render_options *options, bool as_hunk);

/*
 * A file header and one hunk of sentences, in the shape of an overview: a stub, or a reason. A
 * path with a NULL `ptr` is an absent side. The sentences are escaped.
 */
void render_text_message(struct out *out, struct str old_path, struct str new_path,
                         const struct str *sentences, size_t count,
                         const struct render_options *options);

/* One wheel for a history: title, totals, notes and findings, as plain indented lines. */
void render_text_brief(struct out *out, const struct wheel_report *wheel,
                       const struct render_options *options);

#endif
