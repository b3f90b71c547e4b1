#include "render/markdown/parts.h"

#include "render/html/markup.h"
#include "render/markdown/syntax.h"
#include "render/reader/releases.h"

enum {
    SHORT_LIST = 40,   /* a longer member list starts collapsed */
    CLOSING_ROOM = 32, /* for what ends a part */
};

/* Ends what was written since the last call, which stands for `items`. False if it is dropped. */
static bool commit(struct writer *writer, size_t items)
{
    bool fits = writer->out->len + CLOSING_ROOM <= writer->room;
    if (fits)
        writer->kept = writer->out->len;
    writer->out->len = writer->kept;
    writer->dropped += fits ? 0 : items;
    return fits;
}

static void put_label(struct writer *writer, void (*escape)(struct buf *, struct str))
{
    escape(writer->out, buf_str(&writer->label));
    writer->label.len = 0;
}

static void put_paragraph(struct writer *writer, struct str sentence)
{
    buf_putc(writer->out, '\n');
    markdown_sentence(writer->out, sentence);
    buf_putc(writer->out, '\n');
}

static void put_review_lines(struct writer *writer, const struct review_block *review,
                             bool warnings)
{
    for (size_t i = 0; i < review->lines.len; i++) {
        const struct review_line *line = &review->lines.items[i];
        if ((line->kind->level == LEVEL_WARNING) != warnings)
            continue;
        if (!i)
            buf_puts(writer->out, "\n| Level | Finding | Detail | Id |\n|---|---|---|---|\n");
        const char *stress = warnings && !line->accepted ? "**" : "";
        buf_printf(writer->out, "| %s%s%s | %s%s%s | ", stress, level_name(line->kind->level),
                   stress, stress, line->kind->title, stress);
        markdown_cell(writer->out, line->text);
        buf_printf(writer->out, " | %s |\n", line->kind->name);
        if (writer->dropped)
            writer->room = 0;
        commit(writer, line->count);
    }
}

static void put_head(struct writer *writer, const struct markdown_wheel *chapter)
{
    buf_puts(writer->out, "\n### ");
    label_title(&writer->label, chapter->wheel);
    put_label(writer, markdown_code);
    buf_putc(writer->out, '\n');
    for (size_t i = 0; i < chapter->outline.notes.len; i++)
        put_paragraph(writer, chapter->outline.notes.items[i]);
    if (!commit(writer, 0))
        writer->room = 0;
    put_review_lines(writer, &chapter->review, true);
}

static void put_findings(struct writer *writer, const struct review_block *review)
{
    put_review_lines(writer, review, false);
    if (review->footer.len) {
        buf_printf(writer->out, "\n%.*s\n", STR_ARG(review->footer));
        commit(writer, review->in_footer);
    }
}

void markdown_set_findings(struct writer *writer, const struct review_block *review)
{
    buf_puts(writer->out, review->lines.len ? "\n### " SET_HEADING "\n" : "");
    put_review_lines(writer, review, true);
    put_findings(writer, review);
}

static void put_groups(struct writer *writer, const char *heading, const struct group *groups,
                       size_t count)
{
    if (count)
        buf_printf(writer->out, "\n| %s | Members | Lines |\n|---|--:|---|\n", heading);
    for (size_t i = 0; i < count; i++) {
        buf_puts(writer->out, "| ");
        markdown_cell(writer->out, groups[i].label);
        buf_printf(writer->out, " | %zu | ", groups[i].counts.members);
        label_lines(writer->out, groups[i].counts);
        buf_puts(writer->out, " |\n");
    }
}

static void put_totals(struct writer *writer, const struct outline *outline)
{
    struct buf *out = writer->out;
    const struct totals *totals = &outline->totals;
    if (outline->in_focus && !outline->is_repeat) {
        buf_puts(out, "\n**Focus:** ");
        label_focus(out, totals);
        label_roles(&writer->label, totals);
        buf_puts(out, writer->label.len ? ". The others: " : "");
        put_label(writer, buf_add);
        buf_puts(out, ".\n");
    }
    if (has_totals(outline->wheel) && !outline->is_repeat) {
        buf_printf(out, "\n**Files changed (%zu):** ", outer_counts(totals).members);
        label_lines(out, outer_counts(totals));
        label_besides(out, totals, outline->wheel);
        buf_putc(out, '\n');
    }
    for (size_t i = 0; i < outline->omissions.len; i++)
        put_paragraph(writer, outline->omissions.items[i]);
    put_groups(writer, "Omitted", outline->spared.items, outline->spared.len);
    commit(writer, 1);
    put_groups(writer, "Folder", outline->folders.items, outline->folders.len);
    commit(writer, 0);
}

/* Ends the summary of a collapsed section, whose body is the diff at hand. */
static void put_diff(struct writer *writer)
{
    buf_puts(writer->out, "</summary>\n\n");
    markdown_fence(writer->out, buf_str(&writer->diff.buf));
    buf_puts(writer->out, "\n</details>\n");
    writer->diff.buf.len = 0;
}

static void put_summary_code(struct writer *writer)
{
    buf_puts(writer->out, "<code>");
    put_label(writer, html_plain);
    buf_puts(writer->out, "</code>");
}

static void put_folds(struct writer *writer, const struct outline *outline)
{
    for (size_t i = 0; i < outline->folds.len; i++) {
        const struct fold *fold = outline->folds.items[i];
        if (!writer->kept) {
            buf_printf(writer->out, "\n**Folded (%zu):** ", outline->folds.len);
            label_folded(writer->out, &outline->totals, outline->in_focus);
            buf_putc(writer->out, '\n');
        }
        buf_puts(writer->out, "\n<details><summary>");
        label_fold(&writer->label, fold);
        put_summary_code(writer);
        buf_putc(writer->out, ' ');
        label_fold_count(writer->out, fold);
        buf_add(&writer->printer.label, fold->example_member);
        text_hunk(&writer->printer, &fold->example);
        put_diff(writer);
        commit(writer, 1);
    }
}

static void put_moves(struct writer *writer, const struct outline *outline)
{
    for (size_t i = 0; i < outline->moves.len; i++) {
        if (!writer->kept)
            buf_printf(writer->out, "\n<details><summary>Moved (%zu)</summary>\n\n",
                       outline->moves.len);
        buf_puts(writer->out, "- ");
        label_move(&writer->label, outline->moves.items[i]);
        put_label(writer, markdown_code);
        buf_putc(writer->out, '\n');
        commit(writer, 1);
    }
    buf_puts(writer->out, writer->kept ? "\n</details>\n" : "");
}

static bool has_code(const struct member_change *change)
{
    return change->roles.whole == ROLE_CODE;
}

static void put_counts(struct buf *out, const struct member_change *change)
{
    if (change->body.kind == BODY_TEXT)
        label_lines(out, counts_of(change));
    else
        label_uncounted(out, change);
}

static void put_row(struct writer *writer, const struct member_change *change, bool in_focus)
{
    buf_printf(writer->out, "| %s | ", member_status_label(change->status));
    label_member(&writer->label, change);
    put_label(writer, markdown_cell);
    buf_puts(writer->out, " | ");
    put_counts(writer->out, change);
    buf_putc(writer->out, ' ');
    label_remarks(&writer->label, change, in_focus);
    put_label(writer, markdown_cell);
    buf_puts(writer->out, "|\n");
}

static void put_section(struct writer *writer, const struct outline *outline,
                        const struct section *section, bool code)
{
    size_t start = writer->kept;
    for (size_t i = 0; i < section->count; i++) {
        const struct member_change *change = outline->rows.items[section->first + i];
        if (has_code(change) != code)
            continue;
        if (!writer->kept)
            buf_printf(writer->out, "\n<details%s><summary>%s</summary>\n",
                       outline->rows.len > SHORT_LIST ? "" : " open",
                       code ? "Member list" : "Members with no lines of code");
        if (writer->kept == start) {
            if (section->heading.len)
                put_paragraph(writer, section->heading);
            buf_puts(writer->out, "\n| Status | Member | Change |\n|---|---|---|\n");
        }
        put_row(writer, change, outline->in_focus);
        if (!commit(writer, 1))
            writer->room = 0;
    }
}

static void put_list(struct writer *writer, const struct outline *outline, bool code)
{
    for (size_t i = 0; i < outline->sections.len; i++)
        put_section(writer, outline, &outline->sections.items[i], code);
    buf_puts(writer->out, writer->kept ? "\n</details>\n" : "");
}

/* Saves writing out what cannot fit: each line takes two bytes at least. */
static bool may_fit(const struct writer *writer, const struct hunks *hunks)
{
    size_t size = writer->kept + 100;
    for (size_t i = 0; i < hunks->len; i++)
        size += 2 * hunks->items[i].line_count;
    return size < writer->room;
}

static void put_hunks(struct writer *writer, const struct outline *outline, bool code)
{
    for (size_t i = 0; i < outline->bodies.len; i++) {
        const struct shown_body *body = &outline->bodies.items[i];
        const struct member_change *change = body->change;
        if (!shows_content(body) || has_code(change) != code)
            continue;
        if (!may_fit(writer, &body->hunks)) {
            writer->dropped++;
            continue;
        }
        buf_printf(writer->out, "\n<details><summary>%s ", member_status_label(change->status));
        label_member(&writer->label, change);
        put_summary_code(writer);
        buf_putc(writer->out, ' ');
        put_counts(writer->out, change);
        text_member_hunks(&writer->printer, body);
        put_diff(writer);
        commit(writer, 1);
    }
}

void markdown_part(struct writer *writer, const struct markdown_wheel *chapter, enum part part)
{
    const struct outline *outline = &chapter->outline;
    if (part == PART_HEAD)
        put_head(writer, chapter);
    else if (part == PART_FINDINGS)
        put_findings(writer, &chapter->review);
    else if (part == PART_TOTALS)
        put_totals(writer, outline);
    else if (part == PART_FOLDS)
        put_folds(writer, outline);
    else if (part == PART_MOVES)
        put_moves(writer, outline);
    else if (part == PART_LIST || part == PART_OTHER_LIST)
        put_list(writer, outline, part == PART_LIST);
    else
        put_hunks(writer, outline, part == PART_HUNKS);
}

/* The headings stay or go with the first row. */
static void put_table(struct writer *writer, const struct table *table)
{
    for (size_t row = 0; row * table->columns < table->cells.len; row++) {
        markdown_table_row(writer->out, table, row);
        if (row && !commit(writer, 1))
            writer->room = 0;
    }
    writer->out->len = writer->kept;
}

void markdown_summary(struct writer *writer, const struct report *report)
{
    buf_puts(writer->out, "## ");
    label_report(writer->out, &(struct report){.wheel_count = report->wheel_count,
                                               .left_out = report->left_out});
    buf_puts(writer->out, report->title.len ? " in " : "");
    markdown_code(writer->out, str_head(report->title, 500));
    buf_puts(writer->out, report->left_out.len ? "; " : "");
    markdown_code(writer->out, str_head(report->left_out, 500));
    buf_putc(writer->out, '\n');
    commit(writer, 0);
    struct releases releases = releases_of(report);
    put_table(writer, &releases.table);
    for (size_t i = 0; i < releases.list.len; i++)
        put_table(writer, &releases.list.items[i].grid);
    releases_release(&releases);
}
