/* What the parts of the text format write with. Private to render/. */
#ifndef WHL_RENDER_TEXT_PRINTER_H
#define WHL_RENDER_TEXT_PRINTER_H

#include "base/out.h"
#include "render/reader/findings.h"
#include "render/reader/layout.h"
#include "render/reader/outline.h"
#include "render/reader/table.h"

#define BOLD "\033[1m"
#define BOLD_RED "\033[1;31m"
#define YELLOW "\033[33m"
#define DIM "\033[2m"

struct printer {
    struct out *out;
    const struct render_options *options;
    const char *indent; /* starts each line of prose */
    struct buf label;   /* unescaped text, until printer_put_label */
    struct layout layout;
};

struct printer printer_make(struct out *out, const struct render_options *options,
                            const char *indent);
void printer_release(struct printer *printer);

/* Each gives "" when there is no colour. */
const char *printer_color(const struct printer *printer, enum color_slot slot);
const char *printer_style(const struct printer *printer, const char *sequence);

/* Ends what `color` began. */
void printer_reset(struct printer *printer, const char *color);

/* Writes `text` escaped, in `color`. */
void printer_put(struct printer *printer, const char *color, struct str text);

/* The same for `label`, which it empties. */
void printer_put_label(struct printer *printer, const char *color);

/* Starts a line of prose, `depth` steps in; ends any line; writes a whole line of prose. */
void printer_start(struct printer *printer, size_t depth);
void printer_end(struct printer *printer);
void printer_line(struct printer *printer, size_t depth, const char *color, struct str text);
void printer_blank_line(struct printer *printer);

/* "+12 -9" */
void printer_put_counts(struct printer *printer, struct counts counts);

/* Starts a line with words of ours in bold. */
void printer_start_heading(struct printer *printer, const char *format, ...) PRINTF_LIKE(2, 3);

/* Ends a line with `label`. */
void printer_end_with_label(struct printer *printer, const char *color);

/* The parts, as lines of prose. */
void text_overview(struct printer *printer, const struct wheel_report *wheel,
                   const struct outline *outline);
void text_summary(struct printer *printer, const struct report *report);
void text_findings(struct printer *printer, const struct finding *findings, size_t count);
void text_row(struct printer *printer, const struct member_change *change, bool in_focus);

/* With a `wheel`, its unchanged members are counted too. */
void text_totals(struct printer *printer, size_t depth, const struct totals *totals,
                 const struct wheel_report *wheel);

/* It is cut to 100 columns. */
void text_table(struct printer *printer, const struct table *table);

/* One line of `printer->layout`, from its sign to its end, without the newline. */
void text_hunk_line(struct printer *printer, const struct shown_line *line);

/* `printer->label` holds the text after "@@". */
void text_hunk(struct printer *printer, const struct hunk *hunk);

/* A member's digests and hunks, without a file header. */
void text_member_hunks(struct printer *printer, const struct shown_body *body);

#endif
