/* Findings in HTML. */
#include "render/html/page.h"

enum {
    OPEN_LINES = 5 /* of one id in the review; the others wait behind a toggle */
};

static void put_review_line(struct page *page, const struct review_line *line)
{
    struct str rest = line->text;
    buf_puts(&page->out->buf, "<p>");
    for (size_t i = 0; i < line->mention_count; i++) {
        const struct finding *finding = line->mentions[i].finding;
        struct str text = line->mentions[i].text;
        size_t before = (size_t)(text.ptr - rest.ptr);
        bool is_new = finding->new_lines.first;
        page_put_text(page, "", str_head(rest, before), "");
        html_link(page, text, finding->member, is_new ? NEW : OLD,
                  is_new ? finding->new_lines : finding->old_lines);
        rest = str_skip(rest, before + text.len);
    }
    page_put_text(page, "", rest, "</p>\n");
    out_sync(page->out);
}

/* The lines of one id. */
static void put_topic(struct page *page, const struct review_line *lines, size_t count)
{
    const struct finding_kind *kind = lines->kind;
    const char *level = level_name(kind->level), *tone = "accepted";
    for (size_t i = 0; i < count; i++)
        tone = lines[i].accepted ? tone : level;
    buf_printf(&page->out->buf,
               "<div class=\"finding %s\" data-id=\"%s\"><span class=\"badge %s\">%s</span> "
               "<b title=\"%s\">%s</b><div>\n",
               tone, kind->name, tone, level, kind->name, kind->title);
    size_t most = kind->level == LEVEL_INFO ? OPEN_LINES : 2 * OPEN_LINES;
    bool whole = kind->level == LEVEL_WARNING || page->options->all_findings;
    size_t open = whole || count <= most ? count : most - 2;
    for (size_t i = 0; i < count; i++) {
        if (i == open)
            buf_printf(&page->out->buf, "<details><summary>%zu more</summary>\n", count - open);
        put_review_line(page, &lines[i]);
    }
    buf_puts(&page->out->buf, open < count ? "</details></div></div>\n" : "</div></div>\n");
}

void html_review(struct page *page, const char *heading, const struct finding *findings,
                 size_t count)
{
    if (!count)
        return;
    struct buf *out = &page->out->buf;
    struct review_block review = review_block_of(findings, count, page->options);
    const struct review_line *lines = review.lines.items;
    buf_printf(out, "<details class=\"card review\"%s><summary><b>%s</b> <span>",
               review.lines.len ? " open" : "", heading);
    label_levels(out, findings, count);
    buf_puts(out, "</span></summary>\n");
    for (size_t first = 0, end; first < review.lines.len; first = end) {
        for (end = first; end < review.lines.len && lines[end].kind == lines[first].kind;)
            end++;
        put_topic(page, &lines[first], end - first);
    }
    if (review.footer.len)
        page_put_text(page, "<p class=\"note\">", review.footer, "</p>\n");
    buf_puts(out, "</details>\n");
    review_block_release(&review);
}
