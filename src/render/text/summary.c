/* What the text format says of several wheels at once: tables, and the entries of a history. */
#include "base/map.h"
#include "render/escape.h"
#include "render/reader/releases.h"
#include "render/text/printer.h"
#include "render/text/text.h"

enum {
    SCREEN_COLUMNS = 100,
    NARROWEST_COLUMN = 4,
    NARROWEST_LAST_COLUMN = 13, /* before the others give way */
    GAP = 2,                    /* before each column */
};

/* Narrows the last column, and then the widest columns of words, until the table fits. */
static void fit_columns(const struct table *table, size_t *widths, size_t room)
{
    size_t total = 0;
    for (size_t i = 0; i < table->columns; i++)
        total += GAP + (widths[i] = min_size(widths[i], room));
    for (size_t *last = &widths[table->columns - 1]; total > room && *last > NARROWEST_LAST_COLUMN;
         --*last)
        total--;
    for (size_t most = room - 1; total > room && most >= NARROWEST_COLUMN; most--)
        for (size_t i = table->columns; i-- && total > room;)
            if (widths[i] > most && table->cells.items[i].kind != CELL_NUMBER) {
                widths[i]--;
                total--;
            }
}

/* A list is cut between its items. Returns the columns that it filled. */
static size_t put_cut(struct printer *printer, const char *style, struct str text, size_t width)
{
    bool cut = escaped_width(text) > width;
    struct str head = cut ? head_of_width(text, width - 1) : text;
    size_t comma = cut ? str_rfind_byte(head, ',') : STR_NOT_FOUND;
    buf_add(&printer->label, comma == STR_NOT_FOUND ? head : str_head(head, comma + 1));
    buf_puts(&printer->label, cut ? "…" : "");
    size_t filled = escaped_width(buf_str(&printer->label));
    printer_put_label(printer, style);
    return filled;
}

void text_table(struct printer *printer, const struct table *table)
{
    if (!table->columns)
        return;
    size_t *widths = xcalloc(table->columns, sizeof *widths), blanks = 0;
    for (size_t i = 0; i < table->cells.len; i++)
        widths[i % table->columns] =
            max_size(widths[i % table->columns], escaped_width(table->cells.items[i].text));
    fit_columns(table, widths, SCREEN_COLUMNS - strlen(printer->indent));
    for (size_t i = 0; i < table->cells.len; i++) {
        const struct cell *cell = &table->cells.items[i];
        size_t column = i % table->columns, width = widths[column];
        const char *style = i < table->columns ? DIM : cell->kind == CELL_WARNING ? BOLD_RED : "";
        size_t before = cell->kind == CELL_NUMBER ? width - escaped_width(cell->text) : 0;
        if (!column)
            printer_start(printer, blanks = 0);
        buf_fill(&printer->out->buf, ' ', blanks + GAP + before);
        blanks =
            width - before - put_cut(printer, printer_style(printer, style), cell->text, width);
        if (column + 1 == table->columns)
            printer_end(printer);
    }
    free(widths);
}

void text_summary(struct printer *printer, const struct report *report)
{
    printer_start(printer, 0);
    label_report(&printer->label, report);
    printer_end_with_label(printer, printer_style(printer, BOLD));
    struct releases releases = releases_of(report);
    text_table(printer, &releases.table);
    for (size_t i = 0; i < releases.list.len; i++) {
        if (releases.list.items[i].grid.columns)
            printer_blank_line(printer);
        text_table(printer, &releases.list.items[i].grid);
    }
    if (report->finding_count) {
        printer_blank_line(printer);
        printer_line(printer, 0, printer_style(printer, BOLD), STR(SET_HEADING));
        text_findings(printer, report->findings, report->finding_count);
    }
    releases_release(&releases);
}

/* "demo 1.9 → 1.10 (3 wheels)" */
static void label_release(struct buf *out, const struct release *release)
{
    const struct wheel_report *lead = release->lead;
    buf_add(out, wheel_project(lead));
    buf_putc(out, ' ');
    label_versions(out, lead);
    if (lead->status != WHEEL_CHANGED)
        buf_printf(out, " (%s)", wheel_status_name(lead->status));
    if (release->wheels.len > 1)
        buf_printf(out, " (%zu wheels)", release->wheels.len);
}

void render_text_oneline(struct out *out, struct str commit, const struct report *report,
                         const struct render_options *options)
{
    struct printer printer = printer_make(out, options, "");
    struct releases releases = releases_of(report);
    for (size_t i = 0; i < releases.list.len; i++) {
        const struct release *release = &releases.list.items[i];
        struct counts totals = outer_counts(&release->totals);
        printer_put(&printer, printer_color(&printer, COLOR_COMMIT), commit);
        buf_putc(&printer.label, ' ');
        label_release(&printer.label, release);
        buf_printf(&printer.label, ": %zu member%s ", totals.members, plural(totals.members));
        printer_put_label(&printer, "");
        printer_put_counts(&printer, totals);
        if (worst_level(release->findings.items, release->findings.len) == LEVEL_WARNING) {
            buf_puts(&out->buf, ", ");
            label_levels(&printer.label, release->findings.items, release->findings.len);
            printer_put_label(&printer, printer_style(&printer, BOLD_RED));
        }
        printer_end(&printer);
    }
    releases_release(&releases);
    printer_release(&printer);
}

/* A brief has no file header to show it. */
static struct str move_of(const struct wheel_report *wheel, struct arena *arena)
{
    struct str from = str_dirname(wheel->old.path), to = str_dirname(wheel->new.path);
    if (!wheel->old.present || !wheel->new.present || str_eq(from, to))
        return STR_NONE;
    return arena_printf(arena, "Moved from %.*s/ to %.*s/", STR_ARG(from.len ? from : STR(".")),
                        STR_ARG(to.len ? to : STR(".")));
}

static void put_once(struct printer *printer, struct map *said, struct str note,
                     struct arena *arena)
{
    if (note.len && !(*map_put(said, arena_str(arena, note), 0))++)
        printer_line(printer, 1, "", note);
}

static void put_notes(struct printer *printer, const struct release *release)
{
    struct map said = {0};
    struct arena arena = {0};
    for (size_t i = 0; i < release->wheels.len; i++) {
        const struct wheel_report *wheel = release->wheels.items[i];
        struct outline outline =
            outline_of(wheel, &(struct render_options){.detail = DETAIL_SUMMARY});
        put_once(printer, &said, move_of(wheel, &arena), &arena);
        for (size_t j = 0; j < outline.notes.len; j++)
            put_once(printer, &said, outline.notes.items[j], &arena);
        outline_release(&outline);
    }
    map_release(&said);
    arena_release(&arena);
}

static void put_selected_rows(struct printer *printer, const struct release *release)
{
    for (size_t i = 0; i < release->wheels.len; i++) {
        const struct wheel_report *wheel = release->wheels.items[i];
        for (size_t j = 0; j < wheel->member_count; j++)
            if (!wheel->members[j].filtered && !(i && wheel->members[j].shown_earlier))
                text_row(printer, &wheel->members[j], false);
    }
}

static void put_brief(struct printer *printer, const struct release *release, bool with_rows)
{
    const struct wheel_report *lead = release->lead;
    bool alone = release->wheels.len == 1;
    printer_start(printer, 0);
    if (alone)
        label_title(&printer->label, lead);
    else
        label_release(&printer->label, release);
    printer_end_with_label(printer, printer_style(printer, BOLD));
    text_table(printer, &release->grid);
    if (has_totals(lead))
        text_totals(printer, 1, &release->totals, alone ? wheel_as_shown(lead) : NULL);
    if (with_rows)
        put_selected_rows(printer, release);
    put_notes(printer, release);
    text_findings(printer, release->findings.items, release->findings.len);
}

void render_text_briefs(struct out *out, const struct report *report,
                        const struct render_options *options, bool with_rows)
{
    struct printer printer = printer_make(out, options, "    ");
    struct releases releases = releases_of(report);
    for (size_t i = 0; i < releases.list.len; i++) {
        buf_puts(&out->buf, i ? "\n" : "");
        put_brief(&printer, &releases.list.items[i], with_rows);
    }
    releases_release(&releases);
    printer_release(&printer);
}
