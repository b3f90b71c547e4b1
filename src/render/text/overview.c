/* The prose of the text format: a wheel's overview, and the table of the wheels. */
#include "render/escape.h"
#include "render/text/pen.h"

#define BOLD "\033[1m"
#define BOLD_RED "\033[1;31m"
#define YELLOW "\033[33m"
#define DIM "\033[2m"

enum {
    WORD_COLUMNS = 9,    /* a level or a status, and the space after it */
    WIDEST_PADDING = 48, /* one odd name must not push every line off the screen */
};

/* Writes `text` and then spaces, two at least, to fill a column of `width`. */
static void put_column(struct pen *pen, const char *color, struct str text, size_t width)
{
    pen_put(pen, color, text);
    width = min_size(width, WIDEST_PADDING);
    buf_fill(&pen->out->buf, ' ', 2 + width - min_size(width, escaped_width(text)));
}

static void put_blank_line(struct pen *pen)
{
    pen_line(pen, 0, "", STR_NONE);
}

static void put_title(struct pen *pen, const struct wheel_report *wheel)
{
    pen_start(pen, 0);
    label_title(&pen->label, wheel);
    pen_put_label(pen, pen_style(pen, BOLD));
    pen_end(pen);
}

static void put_findings(struct pen *pen, const struct review *review)
{
    static const char *const styles[] = {"", YELLOW, BOLD_RED};
    size_t width = 0;
    for (size_t i = 0; i < review->lines.len; i++)
        width = max_size(width, strlen(review->lines.items[i].kind->title));
    for (size_t i = 0; i < review->lines.len; i++) {
        const struct review_line *line = &review->lines.items[i];
        const char *style = pen_style(pen, styles[line->kind->level]);
        pen_start(pen, 1);
        put_column(pen, style, str_from(level_name(line->kind->level)), WORD_COLUMNS - 2);
        put_column(pen, style, str_from(line->kind->title), width);
        pen_put(pen, "", line->text);
        pen_end(pen);
    }
    if (review->footer.len)
        pen_line(pen, 1, pen_style(pen, DIM), review->footer);
}

static void put_review(struct pen *pen, const struct wheel_report *wheel,
                       struct review_memory *memory)
{
    struct review review = review_of(wheel, pen->options->all_findings, memory);
    put_blank_line(pen);
    pen_line(pen, 0, pen_style(pen, BOLD), STR("Review"));
    put_findings(pen, &review);
    review_release(&review);
}

static void put_fold(struct pen *pen, const struct fold *fold)
{
    pen_start(pen, 1);
    label_fold(&pen->label, fold);
    pen_put_label(pen, pen_style(pen, BOLD));
    pen_end(pen);

    layout_hunk(&pen->layout, &fold->example);
    pen_start(pen, 2);
    label_fold_count(&pen->label, fold);
    buf_puts(&pen->label, ", as in ");
    buf_add(&pen->label, fold->example_member);
    buf_printf(&pen->label, ":%u", pen->layout.range.new_start + !pen->layout.range.new_count);
    pen_put_label(pen, "");
    pen_end(pen);
    for (size_t i = 0; i < pen->layout.lines.len; i++) {
        pen_start(pen, 2);
        text_hunk_line(pen, &pen->layout.lines.items[i]);
        pen_end(pen);
    }
}

static void put_folds(struct pen *pen, const struct wheel_report *wheel)
{
    put_blank_line(pen);
    pen_start(pen, 0);
    buf_printf(&pen->label, "Folded (%zu)", wheel->fold_count);
    pen_put_label(pen, pen_style(pen, BOLD));
    buf_puts(&pen->label, ": ");
    label_folded(&pen->label, wheel);
    pen_put_label(pen, "");
    pen_end(pen);
    for (size_t i = 0; i < wheel->fold_count; i++)
        put_fold(pen, &wheel->folds[i]);
}

static void put_totals(struct pen *pen, size_t depth, const struct wheel_report *wheel,
                       struct totals totals)
{
    pen_start(pen, depth);
    buf_printf(&pen->label, "Files changed (%zu)", totals.members);
    pen_put_label(pen, depth ? "" : pen_style(pen, BOLD));
    buf_puts(&pen->out->buf, ": ");
    pen_put_counts(pen, totals.added, totals.deleted);
    if (wheel->old.present && wheel->new.present)
        buf_printf(&pen->out->buf, ", %zu unchanged", wheel->unchanged);
    pen_end(pen);
}

static void put_folders(struct pen *pen, const struct outline *outline)
{
    size_t width = 0;
    for (size_t i = 0; i < outline->folders.len; i++)
        width = max_size(width, escaped_width(outline->folders.items[i].label));
    for (size_t i = 0; i < outline->folders.len; i++) {
        const struct folder_total *folder = &outline->folders.items[i];
        pen_start(pen, 1);
        put_column(pen, "", folder->label, width);
        buf_printf(&pen->out->buf, "%4zu member%-1s  ", folder->totals.members,
                   plural(folder->totals.members));
        pen_put_counts(pen, folder->totals.added, folder->totals.deleted);
        pen_end(pen);
    }
    if (outline->folders.len)
        put_blank_line(pen);
}

static void put_row(struct pen *pen, const struct member_change *change)
{
    static const enum color_slot colors[] = {COLOR_CONTEXT, COLOR_NEW, COLOR_OLD, COLOR_FRAG};
    pen_start(pen, 1);
    put_column(pen, pen_color(pen, colors[change->status]),
               str_from(member_status_label(change->status)), WORD_COLUMNS - 2);
    label_member(&pen->label, change);
    buf_putc(&pen->label, ' ');
    if (change->body != BODY_TEXT)
        label_uncounted(&pen->label, change);
    pen_put_label(pen, "");
    if (change->body == BODY_TEXT)
        pen_put_counts(pen, change->added, change->deleted);
    label_remarks(&pen->label, change);
    if (pen->label.len) {
        buf_puts(&pen->out->buf, " (");
        pen_put_label(pen, "");
        buf_putc(&pen->out->buf, ')');
    }
    pen_end(pen);
}

static void put_rows(struct pen *pen, const struct outline *outline)
{
    for (size_t i = 0; i < outline->sections.len; i++) {
        const struct section *section = &outline->sections.items[i];
        if (section->heading.len) {
            pen_start(pen, 1);
            pen_put(pen, pen_style(pen, BOLD), section->heading);
            buf_printf(&pen->out->buf, " (%zu):", section->count);
            pen_end(pen);
        }
        for (size_t j = 0; j < section->count; j++)
            put_row(pen, outline->rows.items[section->first + j]);
    }
}

void text_overview(struct pen *pen, const struct wheel_report *wheel, const struct outline *outline,
                   struct review_memory *memory)
{
    put_title(pen, wheel);
    for (size_t i = 0; i < outline->notes.len; i++)
        pen_line(pen, 0, "", outline->notes.items[i]);
    if (wheel->findings.len)
        put_review(pen, wheel, memory);
    if (outline->with_folds)
        put_folds(pen, wheel);
    if (!has_totals(wheel))
        return;
    put_blank_line(pen);
    put_totals(pen, 0, wheel, outline->totals);
    put_folders(pen, outline);
    put_rows(pen, outline);
    for (size_t i = 0; i < outline->omissions.len; i++)
        pen_line(pen, 0, pen_style(pen, DIM), outline->omissions.items[i]);
    if (pen->options->under_git && (outline->omissions.len || wheel->foldable || wheel->fold_count))
        pen_line(pen, 0, pen_style(pen, DIM),
                 STR("Git's own commands do not take these options; use: git whl review "
                     "[COMMIT | A..B | --cached] OPTION"));
}

/* A brief has no file header to show it. */
static void put_move(struct pen *pen, const struct wheel_report *wheel)
{
    struct str from = str_dirname(wheel->old.path), to = str_dirname(wheel->new.path);
    if (!wheel->old.present || !wheel->new.present || str_eq(from, to))
        return;
    struct buf line = {0};
    buf_printf(&line, "Moved from %.*s/ to %.*s/", STR_ARG(from.len ? from : STR(".")),
               STR_ARG(to.len ? to : STR(".")));
    pen_line(pen, 1, "", buf_str(&line));
    buf_release(&line);
}

void text_brief(struct pen *pen, const struct wheel_report *wheel)
{
    struct outline outline = outline_of(wheel, &(struct render_options){.detail = DETAIL_SUMMARY});
    struct review review = review_of(wheel, pen->options->all_findings, NULL);
    put_title(pen, wheel);
    put_move(pen, wheel);
    if (has_totals(wheel))
        put_totals(pen, 1, wheel, outline.totals);
    for (size_t i = 0; i < outline.notes.len; i++)
        pen_line(pen, 1, "", outline.notes.items[i]);
    put_findings(pen, &review);
    review_release(&review);
    outline_release(&outline);
}

/* With a NULL `wheel`, the headings. */
static struct str cell_text(struct pen *pen, const struct wheel_report *wheel, enum column column)
{
    pen->label.len = 0;
    if (!wheel)
        return str_from(column_heading(column));
    label_cell(&pen->label, wheel, column);
    return buf_str(&pen->label);
}

static void put_table_row(struct pen *pen, const struct wheel_report *wheel, const size_t *widths)
{
    const char *style = pen_style(pen, wheel ? "" : DIM);
    pen_start(pen, 1);
    for (enum column column = 0; column < COLUMN_FINDINGS; column++)
        put_column(pen, style, cell_text(pen, wheel, column), widths[column]);
    if (wheel && has_warning(wheel))
        style = pen_style(pen, BOLD_RED);
    pen_put(pen, style, cell_text(pen, wheel, COLUMN_FINDINGS));
    pen->label.len = 0;
    pen_end(pen);
}

void text_table(struct pen *pen, const struct report *report)
{
    pen_start(pen, 0);
    label_report(&pen->label, report);
    pen_put_label(pen, pen_style(pen, BOLD));
    pen_end(pen);
    if (!report->wheel_count)
        return;
    size_t widths[COLUMN_COUNT];
    for (enum column column = 0; column < COLUMN_COUNT; column++) {
        widths[column] = strlen(column_heading(column));
        for (size_t i = 0; i < report->wheel_count; i++)
            widths[column] =
                max_size(widths[column], escaped_width(cell_text(pen, &report->wheels[i], column)));
    }
    put_table_row(pen, NULL, widths);
    for (size_t i = 0; i < report->wheel_count; i++)
        put_table_row(pen, &report->wheels[i], widths);
}
