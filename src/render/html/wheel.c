/* One wheel in HTML: title, review, folds, moves, member list and members. */
#include <stdio.h>

#include "render/html/page.h"

/* In a member's ids. */
static size_t number_of(const struct page *page, const struct member_change *change)
{
    return (size_t)(change - page->outline->wheel->members) + 1;
}

static void put_counts(struct buf *out, struct counts counts)
{
    buf_printf(out, "<span class=\"counts\"><ins>+%zu</ins> <del>-%zu</del></span>", counts.added,
               counts.deleted);
}

static void put_sentences(struct page *page, const struct str *sentences, size_t count)
{
    for (size_t i = 0; i < count; i++)
        page_put_text(page, "<p class=\"note\">", sentences[i], "</p>\n");
}

static void put_header(struct page *page, const struct wheel_report *wheel)
{
    page_put_text(page, "<header>\n<h2>", wheel_project(wheel), " <span class=\"versions\">");
    label_versions(&page->label, wheel);
    page_put_label(page, "", "</span>");
    if (wheel->status != WHEEL_CHANGED)
        buf_printf(&page->out->buf, " <span class=\"badge %s\">%s</span>",
                   wheel_status_name(wheel->status), wheel_status_name(wheel->status));
    label_title(&page->label, wheel);
    page_put_label(page, "</h2>\n<p class=\"title\">", "</p>\n");
    put_sentences(page, page->outline->notes.items, page->outline->notes.len);
    buf_puts(&page->out->buf, "</header>\n");
}

static void put_folds(struct page *page, const struct outline *outline)
{
    struct buf *out = &page->out->buf;
    buf_printf(out, "<details class=\"card folds\" open><summary><b>Folded (%zu)</b> <span>",
               outline->folds.len);
    label_folded(out, &outline->totals, outline->in_focus);
    buf_puts(out, "</span></summary>\n");
    for (size_t i = 0; i < outline->folds.len; i++) {
        const struct fold *fold = outline->folds.items[i];
        label_fold(&page->label, fold);
        page_put_label(page, "<details class=\"fold\"><summary><code>", "</code> ");
        label_fold_count(&page->label, fold);
        page_put_label(page, "<span>", "</span></summary>\n");
        buf_add(&page->label, fold->example_member);
        html_hunk(page, &fold->example, NULL, 0);
        buf_puts(out, "</details>\n");
    }
    buf_puts(out, "</details>\n");
}

static void put_moves(struct page *page, const struct outline *outline)
{
    enum {
        OPEN_MOVES = 10
    };
    struct buf *out = &page->out->buf;
    buf_printf(out, "<details class=\"card moves\"%s><summary><b>Moved (%zu)</b></summary>\n",
               outline->moves.len > OPEN_MOVES ? "" : " open", outline->moves.len);
    for (size_t i = 0; i < outline->moves.len; i++) {
        const struct move *move = outline->moves.items[i];
        label_move_name(&page->label, move);
        page_put_label(page, "<p><b>", "</b> ");
        for (enum side side = OLD; side <= NEW; side++) {
            label_move_place(&page->label, move, side);
            html_link(page, buf_str(&page->label), move->paths[side], side, move->lines[side]);
            buf_puts(out, side == OLD ? " → " : move_remark(move));
            page->label.len = 0;
        }
        buf_puts(out, "</p>\n");
        out_sync(page->out);
    }
    buf_puts(out, "</details>\n");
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
        put_counts(&page->out->buf, counts_of(change));
    } else {
        label_uncounted(&page->label, change);
        buf_puts(&page->label, "; ");
    }
    size_t before = page->label.len;
    label_remarks(&page->label, change, page->outline->in_focus);
    if (before && page->label.len == before)
        page->label.len -= strlen("; ");
    if (page->label.len)
        page_put_label(page, " <small>", "</small>");
}

/* Those for which a reader would look at it. */
static unsigned roles_of(const struct member_change *change)
{
    unsigned roles = 1U << change->roles.whole;
    for (enum role role = ROLE_CODE + 1; role < ROLE_COUNT; role++)
        roles |= change->roles.lines[role] ? 1U << role : 0;
    return roles;
}

static void put_folders(struct page *page, const struct outline *outline)
{
    struct buf *out = &page->out->buf;
    for (size_t i = 0; i < outline->folders.len; i++) {
        const struct group *folder = &outline->folders.items[i];
        page_put_text(page, i ? "<tr><td>" : "<table class=\"folders\"><tr><td>", folder->label,
                      "</td><td>");
        buf_printf(out, "%zu</td><td>", folder->counts.members);
        put_counts(out, folder->counts);
        buf_puts(out, "</td></tr>\n");
    }
    buf_puts(out, outline->folders.len ? "</table>\n" : "");
}

static void put_rows(struct page *page, const struct section *section)
{
    struct buf *out = &page->out->buf;
    if (section->heading.len)
        page_put_text(page, "<h3>", section->heading, "</h3>\n");
    buf_puts(out, "<ul>\n");
    for (size_t i = section->first; i < section->first + section->count; i++) {
        const struct member_change *change = page->outline->rows.items[i];
        size_t number = number_of(page, change);
        buf_printf(out, "<li id=\"w%zur%zu\"", page->wheel_number, number);
        html_roles(out, roles_of(change));
        buf_printf(out, "><a href=\"#w%zu%c%zu\">", page->wheel_number,
                   page->sections[number - 1] ? 'm' : 'r', number);
        put_member_line(page, change);
        buf_puts(out, "</a></li>\n");
        out_sync(page->out);
    }
    buf_puts(out, "</ul>\n");
}

static void put_list(struct page *page, const struct outline *outline)
{
    struct buf *out = &page->out->buf;
    struct counts outer = outer_counts(&outline->totals);
    buf_printf(out, "<details class=\"card files\" open><summary><b>Files changed (%zu)</b> ",
               outer.members);
    put_counts(out, outer);
    label_besides(&page->label, &outline->totals, outline->wheel);
    page_put_text(page, " <span>", str_skip(buf_str(&page->label), strlen(", ")),
                  "</span></summary>\n");
    page->label.len = 0;
    put_folders(page, outline);
    for (size_t i = 0; i < outline->sections.len; i++)
        put_rows(page, &outline->sections.items[i]);
    buf_puts(out, "</details>\n");
}

/* The mark is kept for this change of this path, in whatever report it turns up. */
static void put_read_mark(struct buf *out, const struct member_change *change)
{
    const struct member_side *sides[] = {&change->old, &change->new};
    struct digest digest;
    digest_init(&digest, DIGEST_SHA256);
    bool is_known = true;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        is_known &= sides[i]->has_digest || !sides[i]->path.ptr;
        digest_add(&digest, (struct str){(const char *)&sides[i]->digest, sizeof sides[i]->digest});
        digest_add(&digest, sides[i]->executable ? STR("x") : STR("-"));
    }
    digest_add(&digest, member_change_path(change));
    struct sha256 key;
    digest_finish(&digest, key.bytes);
    buf_puts(out, " <label class=\"mark\"><input type=\"checkbox\" autocomplete=\"off\" name=\"");
    buf_add_hex(out, key.bytes, is_known ? sizeof key.bytes : 0);
    buf_puts(out, "\">Read</label>");
}

/* About how many lines it has when the page opens. */
static size_t height_of(const struct page *page, const struct hunks *hunks)
{
    size_t height = hunks->len;
    for (size_t i = 0; i < hunks->len; i++)
        for (size_t j = 0; j < hunks->items[i].line_count; j++)
            height += page->roles_on >> hunks->items[i].lines[j].role & 1;
    return height;
}

static void put_member(struct page *page, const struct shown_body *body)
{
    struct buf *out = &page->out->buf;
    const struct member_change *change = body->change;
    char id[64];
    snprintf(id, sizeof id, "w%zum%zu", page->wheel_number, number_of(page, change));
    buf_printf(out, "<details class=\"card member\" id=\"%s\" style=\"--n:%zu\"", id,
               height_of(page, &body->hunks));
    html_roles(out, roles_of(change));
    bool is_closed = change->status == MEMBER_DELETED && !page->outline->in_focus;
    buf_puts(out, is_closed ? "><summary>" : " open><summary>");
    put_member_line(page, change);
    put_read_mark(out, change);
    buf_puts(out, "</summary>\n");
    html_member_hunks(page, body, id);
    buf_puts(out, "</details>\n");
}

static void put_changes(struct page *page, const struct outline *outline)
{
    struct buf *out = &page->out->buf;
    buf_puts(out, "<div class=\"changes\">\n");
    put_list(page, outline);
    buf_puts(out, "<div class=\"members\">");
    for (size_t i = 0; i < outline->bodies.len; i++)
        if (shows_content(&outline->bodies.items[i]))
            put_member(page, &outline->bodies.items[i]);
    buf_puts(out, "</div>\n</div>\n");
}

void html_wheel(struct page *page, const struct wheel_report *wheel, size_t number)
{
    struct outline outline = outline_of(wheel, page->options);
    links_start(page, &outline, number);
    buf_printf(&page->out->buf, "<section class=\"wheel%s\" id=\"w%zu\">\n",
               outline.is_repeat ? " repeat" : "", number);
    put_header(page, wheel);
    html_review(page, "Review", outline.findings.items, outline.findings.len);
    if (outline.folds.len)
        put_folds(page, &outline);
    if (outline.moves.len)
        put_moves(page, &outline);
    put_sentences(page, outline.omissions.items, outline.omissions.len);
    if (has_totals(wheel) && (outline.rows.len || !outline.is_repeat))
        put_changes(page, &outline);
    buf_puts(&page->out->buf, "</section>\n");
    links_finish(page);
    outline_release(&outline);
}
