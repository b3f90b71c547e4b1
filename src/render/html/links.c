/* Links from findings and moves to the members and lines of a page. */
#include "render/html/page.h"

void links_start(struct page *page, const struct outline *outline, size_t number)
{
    const struct member_change *members = outline->wheel->members;
    page->outline = outline;
    page->wheel_number = number;
    page->sections = xcalloc(outline->wheel->member_count, sizeof *page->sections);
    for (size_t i = 0; i < outline->rows.len; i++) {
        const struct member_change *change = outline->rows.items[i];
        size_t index = (size_t)(change - members);
        *map_put(&page->members, member_change_path(change), index) = index;
        if (change->status == MEMBER_RENAMED)
            map_put(&page->members, change->old.path, index);
    }
    for (size_t i = 0; i < outline->bodies.len; i++)
        if (shows_content(&outline->bodies.items[i]))
            page->sections[outline->bodies.items[i].change - members] = &outline->bodies.items[i];
}

void links_finish(struct page *page)
{
    free(page->sections);
    map_release(&page->members);
    page->members = (struct map){0};
}

/* The first of the hunks that does not end before `line`, or NULL. */
static const struct hunk *hunk_from(const struct hunks *hunks, enum side side, uint32_t line)
{
    size_t low = 0;
    for (size_t high = hunks->len; low < high;) {
        size_t middle = (low + high) / 2;
        const struct hunk *hunk = &hunks->items[middle];
        if (hunk_walk(hunk).number[side] + (side == OLD ? hunk->old_count : hunk->new_count) <=
            line)
            low = middle + 1;
        else
            high = middle;
    }
    return low < hunks->len ? &hunks->items[low] : NULL;
}

/* Of the old side only deleted lines have ids. Zero if the search finds none from `first` on. */
static uint32_t next_deleted(const struct hunk *hunk, uint32_t first)
{
    enum {
        MOST_STEPS = 2000 /* any number of links may point into one long hunk */
    };
    if (!hunk->new_count)
        return first;
    size_t steps = 0;
    for (struct line_walk at = hunk_walk(hunk); at.line && steps++ < MOST_STEPS;
         line_walk_next(&at))
        if (at.line->origin == '-' && at.number[OLD] >= first)
            return at.number[OLD];
    return 0;
}

/* The first of `lines` that has an id, or zero. */
static uint32_t first_shown(const struct hunks *hunks, enum side side, struct line_span lines)
{
    const struct hunk *hunk = lines.first ? hunk_from(hunks, side, lines.first) : NULL;
    if (!hunk || (side == NEW && !hunk->new_count))
        return 0;
    uint32_t first = (uint32_t)max_size(lines.first, hunk_walk(hunk).number[side]);
    if (side == OLD)
        first = next_deleted(hunk, first);
    return first <= lines.last ? first : 0;
}

void html_link(struct page *page, struct str text, struct str path, enum side side,
               struct line_span lines)
{
    const size_t *index = map_get(&page->members, path);
    if (!index) {
        page_put_text(page, "", text, "");
        return;
    }
    const struct shown_body *section = page->sections[*index];
    buf_printf(&page->out->buf, "<a href=\"#w%zu%c%zu", page->wheel_number, section ? 'm' : 'r',
               *index + 1);
    uint32_t line = section ? first_shown(&section->hunks, side, lines) : 0;
    if (line)
        buf_printf(&page->out->buf, "%c%u", side == OLD ? 'L' : 'R', line);
    page_put_text(page, "\">", text, "</a>");
}
