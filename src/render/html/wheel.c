/* One wheel in HTML: title, review, folds, member list and members. */
#include <stdio.h>

#include "base/map.h"
#include "render/html/page.h"

enum {
    OPEN_LINES = 5 /* of one id in the review; the others wait behind a toggle */
};

struct chapter {
    struct page *page;
    struct buf *out;
    const struct wheel_report *wheel;
    size_t number;
    struct outline outline;
    const struct shown_body **sections; /* of each member, or NULL */
    struct map members;                 /* from a path to an index */
};

static size_t index_of(const struct chapter *chapter, const struct member_change *change)
{
    return (size_t)(change - chapter->wheel->members);
}

static void find_targets(struct chapter *chapter)
{
    const struct outline *outline = &chapter->outline;
    chapter->sections = xcalloc(chapter->wheel->member_count, sizeof *chapter->sections);
    for (size_t i = 0; i < outline->rows.len; i++) {
        size_t index = index_of(chapter, outline->rows.items[i]);
        map_put(&chapter->members, member_change_path(outline->rows.items[i]), index);
    }
    for (size_t i = 0; i < outline->rows.len; i++)
        if (outline->rows.items[i]->status == MEMBER_RENAMED)
            map_put(&chapter->members, outline->rows.items[i]->old.path,
                    index_of(chapter, outline->rows.items[i]));
    for (size_t i = 0; i < outline->bodies.len; i++)
        if (shows_content(&outline->bodies.items[i]))
            chapter->sections[index_of(chapter, outline->bodies.items[i].change)] =
                &outline->bodies.items[i];
}

static bool shows_new_line(const struct shown_body *body, uint32_t line)
{
    const struct hunks *hunks = &body->hunks;
    for (size_t low = 0, high = hunks->len; low < high;) {
        size_t middle = (low + high) / 2;
        if (line < hunks->items[middle].new_start)
            high = middle;
        else if (line - hunks->items[middle].new_start >= hunks->items[middle].new_count)
            low = middle + 1;
        else
            return true;
    }
    return false;
}

/* Opens a link to the most that the page shows of a member. `line` may be zero. */
static void open_link(struct chapter *chapter, size_t index, uint32_t line)
{
    const struct shown_body *section = chapter->sections[index];
    buf_printf(chapter->out, "<a href=\"#w%zu%c%zu", chapter->number, section ? 'm' : 'r',
               index + 1);
    if (section && line && shows_new_line(section, line))
        buf_printf(chapter->out, "R%u", line);
    buf_puts(chapter->out, "\">");
}

static void put_counts(struct buf *out, size_t added, size_t deleted)
{
    buf_printf(out, "<span class=\"counts\"><ins>+%zu</ins> <del>-%zu</del></span>", added,
               deleted);
}

static void put_sentences(struct page *page, const struct str *sentences, size_t count)
{
    for (size_t i = 0; i < count; i++)
        page_put_text(page, "<p class=\"note\">", sentences[i], "</p>\n");
}

static void put_header(struct chapter *chapter)
{
    const struct wheel_report *wheel = chapter->wheel;
    struct page *page = chapter->page;
    page_put_text(page, "<header>\n<h2>", wheel_project(wheel), " <span class=\"versions\">");
    label_versions(&page->label, wheel);
    page_put_label(page, "", "</span>");
    if (wheel->status != WHEEL_CHANGED)
        buf_printf(chapter->out, " <span class=\"badge %s\">%s</span>",
                   wheel_status_name(wheel->status), wheel_status_name(wheel->status));
    label_title(&page->label, wheel);
    page_put_label(page, "</h2>\n<p class=\"title\">", "</p>\n");
    put_sentences(page, chapter->outline.notes.items, chapter->outline.notes.len);
    buf_puts(chapter->out, "</header>\n");
}

static void put_review_line(struct chapter *chapter, const struct review_line *line)
{
    const char *done = line->text.ptr;
    buf_puts(chapter->out, "<p>");
    for (size_t i = 0; i < line->mention_count; i++) {
        const struct mention *mention = &line->mentions[i];
        const size_t *index = map_get(&chapter->members, mention->finding->member);
        if (!index)
            continue;
        page_put_text(chapter->page, "", (struct str){done, (size_t)(mention->text.ptr - done)},
                      "");
        open_link(chapter, *index, mention->finding->new_lines.first);
        page_put_text(chapter->page, "", mention->text, "</a>");
        done = mention->text.ptr + mention->text.len;
    }
    page_put_text(chapter->page, "", str_skip(line->text, (size_t)(done - line->text.ptr)),
                  "</p>\n");
    out_sync(chapter->page->out);
}

/* The lines of one id. */
static void put_topic(struct chapter *chapter, const struct review_line *lines, size_t count)
{
    const struct finding_kind *kind = lines->kind;
    const char *level = level_name(kind->level), *tone = "accepted";
    for (size_t i = 0; i < count; i++)
        tone = lines[i].accepted ? tone : level;
    buf_printf(chapter->out,
               "<div class=\"finding %s\" data-id=\"%s\"><span class=\"badge %s\">%s</span> "
               "<b title=\"%s\">%s</b><div>\n",
               tone, kind->name, tone, level, kind->name, kind->title);
    size_t most = kind->level == LEVEL_INFO ? OPEN_LINES : 2 * OPEN_LINES;
    bool whole = kind->level == LEVEL_WARNING || chapter->page->options->all_findings;
    size_t open = whole || count <= most ? count : most - 2;
    for (size_t i = 0; i < count; i++) {
        if (i == open)
            buf_printf(chapter->out, "<details><summary>%zu more</summary>\n", count - open);
        put_review_line(chapter, &lines[i]);
    }
    buf_puts(chapter->out, open < count ? "</details></div></div>\n" : "</div></div>\n");
}

static void put_review(struct chapter *chapter)
{
    const struct finding *findings = chapter->wheel->findings.items;
    size_t count = chapter->wheel->findings.len;
    struct review_block review = review_block_of(findings, count, chapter->page->options);
    const struct review_line *lines = review.lines.items;
    buf_puts(chapter->out, "<details class=\"card review\" open><summary><b>Review</b> <span>");
    label_levels(chapter->out, findings, count);
    buf_puts(chapter->out, "</span></summary>\n");
    for (size_t first = 0, end; first < review.lines.len; first = end) {
        for (end = first; end < review.lines.len && lines[end].kind == lines[first].kind;)
            end++;
        put_topic(chapter, &lines[first], end - first);
    }
    put_sentences(chapter->page, &review.footer, review.footer.len > 0);
    buf_puts(chapter->out, "</details>\n");
    review_block_release(&review);
}

static void put_folds(struct chapter *chapter)
{
    const struct wheel_report *wheel = chapter->wheel;
    struct page *page = chapter->page;
    buf_printf(chapter->out, "<details class=\"card folds\" open><summary><b>Folded (%zu)</b> ",
               wheel->fold_count);
    label_folded(&page->label, wheel);
    page_put_label(page, "<span>", "</span></summary>\n");
    for (const struct fold *fold = wheel->folds; fold < wheel->folds + wheel->fold_count; fold++) {
        label_fold(&page->label, fold);
        page_put_label(page, "<details class=\"fold\"><summary><code>", "</code> ");
        label_fold_count(&page->label, fold);
        page_put_label(page, "<span>", "</span></summary>\n");
        buf_add(&page->label, fold->example_member);
        html_hunk(page, &fold->example, NULL);
        buf_puts(chapter->out, "</details>\n");
    }
    buf_puts(chapter->out, "</details>\n");
}

/* The folder is set apart, so that the eye finds the file's name. */
static void put_path(struct page *page, const struct member_change *change)
{
    label_member(&page->label, change);
    struct str path = buf_str(&page->label);
    size_t slash = str_rfind_byte(path, '/');
    size_t folder = slash == STR_NOT_FOUND ? 0 : slash + 1;
    page_put_text(page, "<code class=\"path\"><span>", str_head(path, folder), "</span><wbr>");
    page_put_text(page, "", str_skip(path, folder), "</code> ");
    page->label.len = 0;
}

/* What a row and the head of a section both show. */
static void put_member_line(struct page *page, const struct member_change *change)
{
    buf_printf(&page->out->buf, "<span class=\"badge %s\">%s</span> ",
               member_status_name(change->status), member_status_label(change->status));
    put_path(page, change);
    if (change->body.kind == BODY_TEXT) {
        put_counts(&page->out->buf, change->added, change->deleted);
    } else {
        label_uncounted(&page->label, change);
        buf_puts(&page->label, "; ");
    }
    size_t before = page->label.len;
    label_remarks(&page->label, change);
    if (before && page->label.len == before)
        page->label.len -= strlen("; ");
    if (page->label.len)
        page_put_label(page, " <small>", "</small>");
}

static void put_folders(struct chapter *chapter)
{
    for (size_t i = 0; i < chapter->outline.folders.len; i++) {
        const struct folder_total *folder = &chapter->outline.folders.items[i];
        page_put_text(chapter->page, i ? "<tr><td>" : "<table class=\"folders\"><tr><td>",
                      folder->label, "</td><td>");
        buf_printf(chapter->out, "%zu</td><td>", folder->totals.members);
        put_counts(chapter->out, folder->totals.added, folder->totals.deleted);
        buf_puts(chapter->out, "</td></tr>\n");
    }
    buf_puts(chapter->out, chapter->outline.folders.len ? "</table>\n" : "");
}

static void put_rows(struct chapter *chapter, const struct section *section)
{
    if (section->heading.len)
        page_put_text(chapter->page, "<h3>", section->heading, "</h3>\n");
    buf_puts(chapter->out, "<ul>\n");
    for (size_t i = section->first; i < section->first + section->count; i++) {
        size_t index = index_of(chapter, chapter->outline.rows.items[i]);
        buf_printf(chapter->out, "<li id=\"w%zur%zu\">", chapter->number, index + 1);
        open_link(chapter, index, 0);
        put_member_line(chapter->page, chapter->outline.rows.items[i]);
        buf_puts(chapter->out, "</a></li>\n");
        out_sync(chapter->page->out);
    }
    buf_puts(chapter->out, "</ul>\n");
}

static void put_list(struct chapter *chapter)
{
    const struct outline *outline = &chapter->outline;
    buf_printf(chapter->out,
               "<details class=\"card files\" open><summary><b>Files changed (%zu)</b> ",
               outline->totals.members);
    put_counts(chapter->out, outline->totals.added, outline->totals.deleted);
    if (chapter->wheel->old.present && chapter->wheel->new.present)
        buf_printf(chapter->out, " <span>%zu unchanged</span>", chapter->wheel->unchanged);
    buf_puts(chapter->out, "</summary>\n");
    put_folders(chapter);
    for (size_t i = 0; i < outline->sections.len; i++)
        put_rows(chapter, &outline->sections.items[i]);
    buf_puts(chapter->out, "</details>\n");
}

static void put_member(struct chapter *chapter, const struct shown_body *body)
{
    const struct member_change *change = body->change;
    const struct hunks *hunks = &body->hunks;
    size_t height = hunks->len;
    for (size_t i = 0; i < hunks->len; i++)
        height += hunks->items[i].line_count;
    char id[64];
    snprintf(id, sizeof id, "w%zum%zu", chapter->number, index_of(chapter, change) + 1);
    buf_printf(chapter->out,
               "<details class=\"card member\" id=\"%s\" style=\"--n:%zu\"%s><summary>", id, height,
               change->status == MEMBER_DELETED ? "" : " open");
    put_member_line(chapter->page, change);
    buf_puts(chapter->out, "</summary>\n");
    html_member_hunks(chapter->page, body, id);
    buf_puts(chapter->out, "</details>\n");
}

static void put_changes(struct chapter *chapter)
{
    const struct outline *outline = &chapter->outline;
    put_sentences(chapter->page, outline->omissions.items, outline->omissions.len);
    buf_puts(chapter->out, "<div class=\"changes\">\n");
    put_list(chapter);
    buf_puts(chapter->out, "<div class=\"members\">");
    for (size_t i = 0; i < outline->bodies.len; i++)
        if (shows_content(&outline->bodies.items[i]))
            put_member(chapter, &outline->bodies.items[i]);
    buf_puts(chapter->out, "</div>\n</div>\n");
}

void html_wheel(struct page *page, const struct wheel_report *wheel, size_t number)
{
    struct chapter chapter = {page, &page->out->buf, wheel, number,
                              outline_of(wheel, page->options)};
    find_targets(&chapter);
    buf_printf(chapter.out, "<section class=\"wheel\" id=\"w%zu\">\n", number);
    put_header(&chapter);
    if (wheel->findings.len)
        put_review(&chapter);
    if (chapter.outline.with_folds)
        put_folds(&chapter);
    if (has_totals(wheel))
        put_changes(&chapter);
    buf_puts(chapter.out, "</section>\n");
    free(chapter.sections);
    map_release(&chapter.members);
    outline_release(&chapter.outline);
}
