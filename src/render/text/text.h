/* Pieces of the text format, for the commands that put wheels into git's own output. */
#ifndef WHL_RENDER_TEXT_TEXT_H
#define WHL_RENDER_TEXT_TEXT_H

#include "base/out.h"
#include "render/options.h"

/* One wheel: the overview and the members. */
void render_text_wheel(struct out *out, const struct wheel_report *wheel,
                       const struct render_options *options);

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

/*
 * A commit's wheels for a history, as plain indented lines. Each upgrade has a title, totals, notes
 * and findings; `with_rows` adds the rows of the members that are not filtered.
 */
void render_text_briefs(struct out *out, const struct report *report,
                        const struct render_options *options, bool with_rows);

/* The same with one line an upgrade, which starts with `commit`. */
void render_text_oneline(struct out *out, struct str commit, const struct report *report,
                         const struct render_options *options);

#endif
