/* A wheel's overview in the text format. */
#include "render/escape.h"
#include "render/text/printer.h"

enum {
    WORD_COLUMNS = 9,    /* a level or a status, and the space after it */
    WIDEST_PADDING = 68, /* one odd name must not push every line off the screen */
};

/* Writes `text` and then spaces, two at least, to fill a column of `width`. */
static void put_column(struct printer *printer, const char *color, struct str text, size_t width)
{
    printer_put(printer, color, text);
    width = min_size(width, WIDEST_PADDING);
    buf_fill(&printer->out->buf, ' ', 2 + width - min_size(width, escaped_width(text)));
}

void text_findings(struct printer *printer, const struct finding *findings, size_t count)
{
    static const char *const styles[] = {"", YELLOW, BOLD_RED};
    struct review_block review = review_block_of(findings, count, printer->options);
    size_t width = 0;
    for (size_t i = 0; i < review.lines.len; i++)
        width = max_size(width, strlen(review.lines.items[i].kind->title));
    for (size_t i = 0; i < review.lines.len; i++) {
        const struct review_line *line = &review.lines.items[i];
        const char *style = printer_style(printer, line->accepted ? "" : styles[line->kind->level]);
        printer_start(printer, 1);
        put_column(printer, style, str_from(level_name(line->kind->level)), WORD_COLUMNS - 2);
        put_column(printer, style, str_from(line->kind->title), width);
        printer_put(printer, "", line->text);
        printer_end(printer);
    }
    if (review.footer.len)
        printer_line(printer, 1, printer_style(printer, DIM), review.footer);
    review_block_release(&review);
}

static void put_focus(struct printer *printer, const struct totals *totals)
{
    printer_blank_line(printer);
    printer_start_heading(printer, "Focus");
    buf_puts(&printer->label, ": ");
    label_focus(&printer->label, totals);
    printer_end_with_label(printer, "");
    label_roles(&printer->label, totals);
    if (printer->label.len) {
        printer_start(printer, 1);
        printer_end_with_label(printer, "");
    }
}

static void label_example(struct buf *out, const struct fold *fold)
{
    buf_puts(out, "as in ");
    buf_add(out, fold->example_member);
    buf_printf(out, ":%u", hunk_walk(&fold->example).number[NEW]);
}

static void put_fold_briefly(struct printer *printer, const struct fold *fold)
{
    printer_start(printer, 1);
    label_fold_count(&printer->out->buf, fold);
    buf_puts(&printer->out->buf, ": ");
    label_fold(&printer->label, fold);
    printer_put_label(printer, printer_style(printer, BOLD));
    buf_puts(&printer->label, "  (");
    label_example(&printer->label, fold);
    buf_putc(&printer->label, ')');
    printer_end_with_label(printer, printer_style(printer, DIM));
}

static void put_fold(struct printer *printer, const struct fold *fold)
{
    printer_start(printer, 1);
    label_fold(&printer->label, fold);
    printer_end_with_label(printer, printer_style(printer, BOLD));
    printer_start(printer, 2);
    label_fold_count(&printer->label, fold);
    buf_puts(&printer->label, ", ");
    label_example(&printer->label, fold);
    printer_end_with_label(printer, "");
    layout_hunk(&printer->layout, &fold->example);
    for (size_t i = 0; i < printer->layout.lines.len; i++) {
        printer_start(printer, 2);
        text_hunk_line(printer, &printer->layout.lines.items[i]);
        printer_end(printer);
    }
}

static void put_folds(struct printer *printer, const struct outline *outline)
{
    printer_blank_line(printer);
    printer_start_heading(printer, "Folded (%zu)", outline->folds.len);
    buf_puts(&printer->label, ": ");
    label_folded(&printer->label, &outline->totals, outline->in_focus);
    printer_end_with_label(printer, "");
    for (size_t i = 0; i < outline->folds.len; i++)
        (outline->in_focus ? put_fold_briefly : put_fold)(printer, outline->folds.items[i]);
}

static void put_moves(struct printer *printer, const struct outline *outline)
{
    printer_blank_line(printer);
    printer_start_heading(printer, "Moved (%zu)", outline->moves.len);
    printer_end(printer);
    for (size_t i = 0; i < outline->moves.len; i++) {
        printer_start(printer, 1);
        label_move(&printer->label, outline->moves.items[i]);
        printer_end_with_label(printer, "");
    }
}

void text_totals(struct printer *printer, size_t depth, const struct totals *totals,
                 const struct wheel_report *wheel)
{
    struct counts outer = outer_counts(totals);
    printer_start(printer, depth);
    buf_printf(&printer->label, "Files changed (%zu)", outer.members);
    printer_put_label(printer, depth ? "" : printer_style(printer, BOLD));
    buf_puts(&printer->out->buf, ": ");
    printer_put_counts(printer, outer);
    label_besides(&printer->out->buf, totals, wheel);
    printer_end(printer);
}

/* `status` may be NULL. */
static void put_groups(struct printer *printer, const char *status, const struct group *groups,
                       size_t count)
{
    size_t width = 0;
    for (size_t i = 0; i < count; i++)
        width = max_size(width, escaped_width(groups[i].label));
    for (size_t i = 0; i < count; i++) {
        size_t members = groups[i].counts.members;
        printer_start(printer, 1);
        if (status)
            put_column(printer, printer_style(printer, DIM), str_from(status), WORD_COLUMNS - 2);
        put_column(printer, "", groups[i].label, width);
        buf_printf(&printer->out->buf, "%4zu member%-1s  ", members, plural(members));
        printer_put_counts(printer, groups[i].counts);
        printer_end(printer);
    }
}

void text_row(struct printer *printer, const struct member_change *change, bool in_focus)
{
    static const enum color_slot colors[] = {COLOR_CONTEXT, COLOR_NEW, COLOR_OLD, COLOR_FRAG};
    printer_start(printer, 1);
    put_column(printer, printer_color(printer, colors[change->status]),
               str_from(member_status_label(change->status)), WORD_COLUMNS - 2);
    label_member(&printer->label, change);
    buf_putc(&printer->label, ' ');
    if (change->body.kind != BODY_TEXT)
        label_uncounted(&printer->label, change);
    printer_put_label(printer, "");
    if (change->body.kind == BODY_TEXT)
        printer_put_counts(printer, counts_of(change));
    label_remarks(&printer->label, change, in_focus);
    if (printer->label.len) {
        buf_puts(&printer->out->buf, " (");
        printer_put_label(printer, "");
        buf_putc(&printer->out->buf, ')');
    }
    printer_end(printer);
}

static void put_list(struct printer *printer, const struct outline *outline)
{
    put_groups(printer, NULL, outline->folders.items, outline->folders.len);
    if (outline->folders.len)
        printer_blank_line(printer);
    for (size_t i = 0; i < outline->sections.len; i++) {
        const struct section *section = &outline->sections.items[i];
        if (section->heading.len && !outline->is_repeat) {
            printer_start(printer, 1);
            printer_put(printer, printer_style(printer, BOLD), section->heading);
            buf_printf(&printer->out->buf, " (%zu):", section->count);
            printer_end(printer);
        }
        for (size_t j = 0; j < section->count; j++)
            text_row(printer, outline->rows.items[section->first + j], outline->in_focus);
    }
    put_groups(printer, SPARED_STATUS, outline->spared.items, outline->spared.len);
    for (size_t i = 0; i < outline->omissions.len; i++)
        printer_line(printer, outline->is_repeat, printer_style(printer, DIM),
                     outline->omissions.items[i]);
}

/* A wheel that repeats an earlier one goes without headings. */
void text_overview(struct printer *printer, const struct wheel_report *wheel,
                   const struct outline *outline)
{
    printer_start(printer, 0);
    label_title(&printer->label, wheel);
    printer_end_with_label(printer, printer_style(printer, BOLD));
    for (size_t i = 0; i < outline->notes.len; i++)
        printer_line(printer, outline->is_repeat, "", outline->notes.items[i]);
    if (wheel->findings.len && !outline->is_repeat) {
        printer_blank_line(printer);
        printer_line(printer, 0, printer_style(printer, BOLD), STR("Review"));
    }
    text_findings(printer, outline->findings.items, outline->findings.len);
    if (outline->in_focus && !outline->is_repeat)
        put_focus(printer, &outline->totals);
    if (outline->folds.len)
        put_folds(printer, outline);
    if (outline->moves.len)
        put_moves(printer, outline);
    if (has_totals(wheel) && !outline->is_repeat) {
        printer_blank_line(printer);
        text_totals(printer, 0, &outline->totals, outline->wheel);
    }
    put_list(printer, outline);
    if (printer->options->under_git && outline->names_options && !outline->is_repeat)
        printer_line(printer, 0, printer_style(printer, DIM),
                     STR("Git's own commands do not take these options; use: git whl review "
                         "[COMMIT | A..B | --cached] OPTION"));
}
