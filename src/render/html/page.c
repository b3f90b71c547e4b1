/* --format=html: the frame of the page. It is one file, and whole without its script. */
#include <nettle/base64.h>

#include "render/formats.h"
#include "render/html/markup.h"
#include "render/html/page.h"
#include "render/reader/releases.h"

void page_put_text(struct page *page, const char *before, struct str text, const char *after)
{
    buf_puts(&page->out->buf, before);
    html_text(&page->out->buf, text);
    buf_puts(&page->out->buf, after);
}

void page_put_label(struct page *page, const char *before, const char *after)
{
    page_put_text(page, before, buf_str(&page->label), after);
    page->label.len = 0;
}

void html_roles(struct buf *out, unsigned roles)
{
    buf_puts(out, roles ? " data-roles=" : "");
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (roles >> role & 1)
            buf_putc(out, (char)('0' + role));
}

/* A second line of defence: the browser fetches nothing, and runs no script but ours. */
static void put_policy(struct buf *out)
{
    struct sha256 digest = sha256_of(html_script());
    char encoded[BASE64_ENCODE_RAW_LENGTH(sizeof digest.bytes)];
    base64_encode_raw(encoded, sizeof digest.bytes, digest.bytes);
    buf_printf(out,
               "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
               "style-src 'unsafe-inline'; script-src 'sha256-%.*s'\">\n",
               (int)sizeof encoded, encoded);
}

static void put_head(struct page *page, const struct report *report)
{
    struct buf *out = &page->out->buf;
    buf_puts(out, "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    put_policy(out);
    if (report->wheel_count == 1)
        label_title(&page->label, report->wheels);
    else
        label_report(&page->label, report);
    buf_puts(out, "<title>");
    html_plain(out, buf_str(&page->label));
    page->label.len = 0;
    buf_puts(out, "</title>\n<style>\n");
    buf_add(out, html_style());
    buf_puts(out, "</style>\n<script>");
    buf_add(out, html_script());
    buf_puts(out, "</script>\n</head>\n");
}

static const char toolbar[] =
    "<nav id=\"toolbar\" aria-label=\"View\">\n"
    "<a class=\"brand\" href=\"#\">git whl</a>\n"
    "<input id=\"filter\" type=\"search\" placeholder=\"Filter\" "
    "aria-label=\"Filter members\" autocomplete=\"off\" spellcheck=\"false\">\n"
    "<output id=\"matches\"></output>\n"
    "<output id=\"left\"></output>\n"
    "<button id=\"split\" aria-pressed=\"false\">Side by side</button>\n"
    "<button id=\"collapse\" aria-pressed=\"false\">Collapse</button>\n"
    "<button id=\"theme\" aria-label=\"Switch between light and dark\">◐</button>\n"
    "</nav>\n";

static const char footer[] =
    "<footer><span><kbd>j</kbd> <kbd>k</kbd> next, previous member</span> "
    "<span><kbd>n</kbd> <kbd>p</kbd> hunk</span> <span><kbd>Enter</kbd> open, close</span> "
    "<span><kbd>c</kbd> collapse all</span> <span><kbd>/</kbd> filter</span> "
    "<span><kbd>f</kbd> file list</span> <span><kbd>s</kbd> side by side</span> "
    "<span><kbd>r</kbd> mark as read</span> <span><kbd>1</kbd>–<kbd>7</kbd> roles</span> "
    "<span><kbd>t</kbd> theme</span></footer>\n";

/* The style does the switching, so it works without the script. */
static void put_switches(struct page *page, const struct report *report)
{
    struct totals totals = {0};
    unsigned present = 0;
    bool in_focus = false;
    for (size_t i = 0; i < report->wheel_count; i++) {
        const struct wheel_report *wheel = wheel_as_shown(&report->wheels[i]);
        in_focus |= wheel->is_focused;
        for (size_t j = 0; j < wheel->member_count; j++) {
            if (!wheel->members[j].shown_earlier && !wheel->members[j].filtered) {
                totals_add(&totals, &wheel->members[j]);
                present |= 1U << wheel->members[j].roles.whole;
            }
        }
    }
    page->roles_on = in_focus ? 1U << ROLE_CODE : ~0U;
    struct buf *out = &page->out->buf;
    buf_puts(out, "<div id=\"roles\" role=\"group\" aria-label=\"Lines to show\">\n");
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        bool is_idle = role != ROLE_CODE && !totals.roles[role] && !(present >> role & 1);
        buf_printf(
            out, "<label%s><input type=\"checkbox\" autocomplete=\"off\" id=\"role%d\"%s>%s <span>",
            is_idle ? " class=\"idle\"" : "", role, page->roles_on >> role & 1 ? " checked" : "",
            role_name(role));
        buf_add_grouped(out, totals.roles[role]);
        buf_puts(out, "</span></label>\n");
    }
    buf_puts(out, "</div>\n");
}

static void put_table(struct page *page, const struct table *table, const char *class)
{
    static const char *const classes[] = {
        [CELL_WARNING] = " class=\"warning\"", [CELL_NUMBER] = " class=\"number\""};
    struct buf *out = &page->out->buf;
    if (!table->columns)
        return;
    buf_printf(out, "<div class=\"card table %s\"><table>\n", class);
    for (size_t i = 0; i < table->cells.len; i++) {
        const struct cell *cell = &table->cells.items[i];
        const char *element = i < table->columns ? "th" : "td", *own = classes[cell->kind];
        buf_printf(out, "%s<%s%s>", i % table->columns ? "" : "<tr>", element, own ? own : "");
        if (cell->wheel)
            buf_printf(out, "<a href=\"#w%zu\">", cell->wheel);
        page_put_text(page, "", cell->text, cell->wheel ? "</a>" : "");
        buf_printf(out, "</%s>%s", element, (i + 1) % table->columns ? "" : "</tr>\n");
    }
    buf_puts(out, "</table></div>\n");
}

static void put_summary(struct page *page, const struct report *report)
{
    label_report(&page->label, report);
    page_put_label(page, "<h1>", "</h1>\n");
    struct releases releases = releases_of(report);
    put_table(page, &releases.table, "wheels");
    for (size_t i = 0; i < releases.list.len; i++)
        put_table(page, &releases.list.items[i].grid, "grid");
    releases_release(&releases);
    html_review(page, SET_HEADING, report->findings, report->finding_count);
}

void render_html(struct out *out, const struct report *report, const struct render_options *options)
{
    struct page page = {out, options, .layout = {.find_words = true}};
    put_head(&page, report);
    buf_printf(&out->buf, "<body>\n%s", toolbar);
    put_switches(&page, report);
    buf_puts(&out->buf, "<main>\n");
    if (report->with_table)
        put_summary(&page, report);
    for (size_t i = 0; i < report->wheel_count && !out->error; i++)
        html_wheel(&page, &report->wheels[i], i + 1);
    buf_printf(&out->buf, "</main>\n%s</body>\n</html>\n", footer);
    buf_release(&page.label);
    layout_release(&page.layout);
}
