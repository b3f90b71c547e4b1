/* A wheel's overview in the text format. */
#include "render/escape.h"
#include "render/text/printer.h"

enum {
    WORD_COLUMNS = 9,    /* a level or a status, and the space after it */
    WIDEST_PADDING = 48, /* one odd name must not push every line off the screen */
};

/* Writes `text` and then spaces, two at least, to fill a column of `width`. */
static void put_column(struct printer *printer, const char *color, struct str text, size_t width)
{
    printer_put(printer, color, text);
    width = min_size(width, WIDEST_PADDING);
    buf_fill(&printer->out->buf, ' ', 2 + width - min_size(width, escaped_width(text)));
}

static void put_title(struct printer *printer, const struct wheel_report *wheel)
{
    printer_start(printer, 0);
    label_title(&printer->label, wheel);
    printer_put_label(printer, printer_style(printer, BOLD));
    printer_end(printer);
}

void text_findings(struct printer *printer, const struct review_block *review)
{
    static const char *const styles[] = {"", YELLOW, BOLD_RED};
    size_t width = 0;
    for (size_t i = 0; i < review->lines.len; i++)
        width = max_size(width, strlen(review->lines.items[i].kind->title));
    for (size_t i = 0; i < review->lines.len; i++) {
        const struct review_line *line = &review->lines.items[i];
        const char *style = printer_style(printer, line->accepted ? "" : styles[line->kind->level]);
        printer_start(printer, 1);
        put_column(printer, style, str_from(level_name(line->kind->level)), WORD_COLUMNS - 2);
        put_column(printer, style, str_from(line->kind->title), width);
        printer_put(printer, "", line->text);
        printer_end(printer);
    }
    if (review->footer.len)
        printer_line(printer, 1, printer_style(printer, DIM), review->footer);
}

static void put_review(struct printer *printer, const struct wheel_report *wheel)
{
    struct review_block review =
        review_block_of(wheel->findings.items, wheel->findings.len, printer->options);
    printer_blank_line(printer);
    printer_line(printer, 0, printer_style(printer, BOLD), STR("Review"));
    text_findings(printer, &review);
    review_block_release(&review);
}

static void put_fold(struct printer *printer, const struct fold *fold)
{
    printer_start(printer, 1);
    label_fold(&printer->label, fold);
    printer_put_label(printer, printer_style(printer, BOLD));
    printer_end(printer);

    layout_hunk(&printer->layout, &fold->example);
    printer_start(printer, 2);
    label_fold_count(&printer->label, fold);
    buf_puts(&printer->label, ", as in ");
    buf_add(&printer->label, fold->example_member);
    buf_printf(&printer->label, ":%u", hunk_walk(&fold->example).number[NEW]);
    printer_put_label(printer, "");
    printer_end(printer);
    for (size_t i = 0; i < printer->layout.lines.len; i++) {
        printer_start(printer, 2);
        text_hunk_line(printer, &printer->layout.lines.items[i]);
        printer_end(printer);
    }
}

static void put_folds(struct printer *printer, const struct wheel_report *wheel)
{
    printer_blank_line(printer);
    printer_start(printer, 0);
    buf_printf(&printer->label, "Folded (%zu)", wheel->fold_count);
    printer_put_label(printer, printer_style(printer, BOLD));
    buf_puts(&printer->label, ": ");
    label_folded(&printer->label, wheel);
    printer_put_label(printer, "");
    printer_end(printer);
    for (size_t i = 0; i < wheel->fold_count; i++)
        put_fold(printer, &wheel->folds[i]);
}

void text_totals(struct printer *printer, size_t depth, const struct wheel_report *wheel,
                 struct totals totals)
{
    printer_start(printer, depth);
    buf_printf(&printer->label, "Files changed (%zu)", totals.members);
    printer_put_label(printer, depth ? "" : printer_style(printer, BOLD));
    buf_puts(&printer->out->buf, ": ");
    printer_put_counts(printer, totals.added, totals.deleted);
    if (wheel && wheel->old.present && wheel->new.present)
        buf_printf(&printer->out->buf, ", %zu unchanged", wheel->unchanged);
    printer_end(printer);
}

static void put_folders(struct printer *printer, const struct outline *outline)
{
    size_t width = 0;
    for (size_t i = 0; i < outline->folders.len; i++)
        width = max_size(width, escaped_width(outline->folders.items[i].label));
    for (size_t i = 0; i < outline->folders.len; i++) {
        const struct folder_total *folder = &outline->folders.items[i];
        printer_start(printer, 1);
        put_column(printer, "", folder->label, width);
        buf_printf(&printer->out->buf, "%4zu member%-1s  ", folder->totals.members,
                   plural(folder->totals.members));
        printer_put_counts(printer, folder->totals.added, folder->totals.deleted);
        printer_end(printer);
    }
    if (outline->folders.len)
        printer_blank_line(printer);
}

void text_row(struct printer *printer, const struct member_change *change)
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
        printer_put_counts(printer, change->added, change->deleted);
    label_remarks(&printer->label, change);
    if (printer->label.len) {
        buf_puts(&printer->out->buf, " (");
        printer_put_label(printer, "");
        buf_putc(&printer->out->buf, ')');
    }
    printer_end(printer);
}

static void put_rows(struct printer *printer, const struct outline *outline)
{
    for (size_t i = 0; i < outline->sections.len; i++) {
        const struct section *section = &outline->sections.items[i];
        if (section->heading.len) {
            printer_start(printer, 1);
            printer_put(printer, printer_style(printer, BOLD), section->heading);
            buf_printf(&printer->out->buf, " (%zu):", section->count);
            printer_end(printer);
        }
        for (size_t j = 0; j < section->count; j++)
            text_row(printer, outline->rows.items[section->first + j]);
    }
}

void text_overview(struct printer *printer, const struct wheel_report *wheel,
                   const struct outline *outline)
{
    put_title(printer, wheel);
    for (size_t i = 0; i < outline->notes.len; i++)
        printer_line(printer, 0, "", outline->notes.items[i]);
    if (wheel->findings.len)
        put_review(printer, wheel);
    if (outline->with_folds)
        put_folds(printer, wheel);
    if (!has_totals(wheel))
        return;
    printer_blank_line(printer);
    text_totals(printer, 0, wheel, outline->totals);
    put_folders(printer, outline);
    put_rows(printer, outline);
    for (size_t i = 0; i < outline->omissions.len; i++)
        printer_line(printer, 0, printer_style(printer, DIM), outline->omissions.items[i]);
    if (printer->options->under_git && outline->names_options)
        printer_line(printer, 0, printer_style(printer, DIM),
                     STR("Git's own commands do not take these options; use: git whl review "
                         "[COMMIT | A..B | --cached] OPTION"));
}
