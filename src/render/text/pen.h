/* What the parts of the text format write with. Private to render/. */
#ifndef WHL_RENDER_TEXT_PEN_H
#define WHL_RENDER_TEXT_PEN_H

#include "render/reader/layout.h"
#include "render/reader/outline.h"
#include "render/reader/review.h"

struct pen {
    struct out *out;
    const struct render_options *options;
    const char *indent; /* starts each line of prose */
    struct buf label;   /* unescaped text, until pen_put_label */
    struct layout layout;
};

struct pen pen_make(struct out *out, const struct render_options *options, const char *indent);
void pen_release(struct pen *pen);

/* Each gives "" when there is no colour. */
const char *pen_color(const struct pen *pen, enum color_slot slot);
const char *pen_style(const struct pen *pen, const char *sequence);

/* Ends what `color` began. */
void pen_reset(struct pen *pen, const char *color);

/* Writes `text` escaped, in `color`. */
void pen_put(struct pen *pen, const char *color, struct str text);

/* The same for `label`, which it empties. */
void pen_put_label(struct pen *pen, const char *color);

/* Starts a line of prose, `depth` steps in; ends any line; writes a whole line of prose. */
void pen_start(struct pen *pen, size_t depth);
void pen_end(struct pen *pen);
void pen_line(struct pen *pen, size_t depth, const char *color, struct str text);

/* "+12 -9" */
void pen_put_counts(struct pen *pen, size_t added, size_t deleted);

/* The parts, as lines of prose. `memory` may be NULL. */
void text_overview(struct pen *pen, const struct wheel_report *wheel, const struct outline *outline,
                   struct review_memory *memory);
void text_brief(struct pen *pen, const struct wheel_report *wheel);
void text_table(struct pen *pen, const struct report *report);

/* One line of `pen->layout`, from its sign to its end, without the newline. */
void text_hunk_line(struct pen *pen, const struct shown_line *line);

/* `pen->label` holds the text after "@@". A `number_width` of zero means no line numbers. */
void text_hunk(struct pen *pen, const struct hunk *hunk, size_t number_width);

/* A member's digests and hunks, without a file header. */
void text_member_hunks(struct pen *pen, const struct member_change *change);

#endif
