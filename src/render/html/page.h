/* What the parts of the HTML format share. Private to render/html/. */
#ifndef WHL_RENDER_HTML_PAGE_H
#define WHL_RENDER_HTML_PAGE_H

#include "base/out.h"
#include "render/reader/findings.h"
#include "render/reader/layout.h"
#include "render/reader/outline.h"

/*
 * Ids count from 1: w2 is the second wheel, w2r7 the row of its seventh member, w2m7 that member's
 * section, and w2m7L40 and w2m7R40 line 40 of its old and its new side.
 */
struct page {
    struct out *out;
    const struct render_options *options;
    struct buf label; /* unescaped text, until page_put_label */
    struct layout layout;
};

/* Writes `label` escaped, between two pieces of markup, and empties it. */
void page_put_label(struct page *page, const char *before, const char *after);
void page_put_text(struct page *page, const char *before, struct str text, const char *after);

/* `number` is the wheel's in its ids. */
void html_wheel(struct page *page, const struct wheel_report *wheel, size_t number);

/* `page->label` holds the text after "@@". With a NULL `id`, its lines cannot be linked to. */
void html_hunk(struct page *page, const struct hunk *hunk, const char *id);

/* A member's digests and hunks. */
void html_member_hunks(struct page *page, const struct shown_body *body, const char *id);

/* report.css and report.js. */
struct str html_style(void);
struct str html_script(void);

#endif
