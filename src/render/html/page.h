/* What the parts of the HTML format share. Private to render/html/. */
#ifndef WHL_RENDER_HTML_PAGE_H
#define WHL_RENDER_HTML_PAGE_H

#include "base/map.h"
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
    unsigned roles_on; /* a bit for each switch that is on when the page opens */

    /* Of the wheel at hand, if there is one. */
    size_t wheel_number;
    const struct outline *outline;
    const struct shown_body **sections; /* of each member, or NULL */
    struct map members;                 /* from a path to an index */
};

/* Writes `label` escaped, between two pieces of markup, and empties it. */
void page_put_label(struct page *page, const char *before, const char *after);
void page_put_text(struct page *page, const char *before, struct str text, const char *after);

/* Writes the attribute that lets the switches of these roles show an element, unless there are
 * none. */
void html_roles(struct buf *out, unsigned roles);

/* `number` is the wheel's in its ids. */
void html_wheel(struct page *page, const struct wheel_report *wheel, size_t number);

/* A card of findings, if there are any. */
void html_review(struct page *page, const char *heading, const struct finding *findings,
                 size_t count);

/* Sets the page's wheel, whose members can then be linked to; and ends it. */
void links_start(struct page *page, const struct outline *outline, size_t number);
void links_finish(struct page *page);

/* Writes `text`, linked to the most that the page shows of these lines of a member. */
void html_link(struct page *page, struct str text, struct str path, enum side side,
               struct line_span lines);

/* `page->label` holds the text after "@@". With a NULL `id`, its lines cannot be linked to. */
void html_hunk(struct page *page, const struct hunk *hunk, const char *id, unsigned context);

/* A member's digests and hunks. */
void html_member_hunks(struct page *page, const struct shown_body *body, const char *id);

/* report.css and report.js. */
struct str html_style(void);
struct str html_script(void);

#endif
