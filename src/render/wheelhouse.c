#include "render/wheelhouse.h"

#include "render/escape.h"
#include "render/json/json.h"
#include "render/markdown/parts.h"
#include "render/markdown/syntax.h"
#include "render/text/printer.h"

enum {
    GRID_COLUMNS = 100
};

static const char *cell_state(struct house_cell cell)
{
    return cell.wheel ? "present" : cell.is_wanted ? "missing" : "not-needed";
}

static void json_project(struct buf *out, const struct wheelhouse *house,
                         const struct house_project *project)
{
    buf_puts(out, "{\"name\": ");
    json_string(out, project->name);
    json_strings_field(out, "needed_by", project->needed_by, project->needed_by_count);
    json_literal_field(out, "targets", "{");
    for (size_t i = 0; i < house->target_count; i++) {
        const struct wheel_side *wheel = project->cells[i].wheel;
        json_item(out, i, 3);
        json_string(out, house->targets[i].name);
        buf_printf(out, ": {\"state\": \"%s\"", cell_state(project->cells[i]));
        json_nullable_field(out, "wheel", wheel ? wheel->path : STR_NONE);
        buf_putc(out, '}');
    }
    buf_puts(out, "}}");
}

static void json_house(struct out *out, const struct wheelhouse *house)
{
    struct buf *buf = &out->buf;
    buf_puts(buf, "{\"folder\": ");
    json_string(buf, house->folder);
    json_strings_field(buf, "locks", house->locks, house->lock_count);
    json_literal_field(buf, "targets", "[");
    for (size_t i = 0; i < house->target_count; i++) {
        buf_puts(buf, i ? ", " : "");
        json_string(buf, house->targets[i].name);
    }
    buf_puts(buf, "],\n \"wheels\": [");
    for (size_t i = 0; i < house->wheel_count; i++) {
        json_item(buf, i, 2);
        json_wheel_side(buf, &house->wheels[i]);
    }
    buf_puts(buf, "],\n \"projects\": [");
    for (size_t i = 0; i < house->project_count; i++) {
        json_item(buf, i, 2);
        json_project(buf, house, &house->projects[i]);
        out_sync(out);
    }
    buf_puts(buf, "]}");
}

static void json_houses(struct out *out, const struct wheelhouses *houses)
{
    buf_puts(&out->buf, "{\"schema\": 1");
    json_string_field(&out->buf, "title", houses->title);
    json_findings_field(out, houses->findings.items, houses->findings.len);
    buf_puts(&out->buf, ",\n \"sets\": [");
    for (size_t i = 0; i < houses->sets.len; i++) {
        json_item(&out->buf, i, 0);
        json_house(out, &houses->sets.items[i]);
    }
    buf_puts(&out->buf, "]}\n");
}

/* A document for a reader, in text or in Markdown. */
struct sheet {
    struct printer printer;
    bool is_markdown;
};

/* `name`, which may hold any bytes, and then the printer's label. */
static void put_heading(struct sheet *sheet, const char *marks, struct str name)
{
    struct printer *printer = &sheet->printer;
    if (sheet->is_markdown) {
        buf_puts(&printer->out->buf, marks);
        markdown_code(&printer->out->buf, name);
    } else {
        printer_put(printer, printer_style(printer, BOLD), name);
    }
    printer_put_label(printer, printer_style(printer, BOLD));
    printer_end(printer);
}

/* Releases it. */
static void put_table(struct sheet *sheet, struct table *table)
{
    size_t rows = table->cells.len / table->columns;
    if (rows > 1 && sheet->is_markdown) {
        for (size_t i = 0; i < rows; i++)
            markdown_table_row(&sheet->printer.out->buf, table, i);
    } else if (rows > 1) {
        printer_blank_line(&sheet->printer);
        text_table(&sheet->printer, table);
    }
    table_release(table);
}

/* Each on a line of its own, and none cut. */
static void put_findings(struct sheet *sheet, const struct wheelhouses *houses)
{
    VEC(struct finding) all = {0};
    for (size_t i = 0; i < houses->findings.len; i++) {
        VEC_PUSH(&all, houses->findings.items[i]);
        all.items[i].group = STR_NONE;
    }
    if (sheet->is_markdown) {
        struct review_block review = review_block_of(all.items, all.len, sheet->printer.options);
        markdown_set_findings(&(struct writer){&sheet->printer.out->buf, SIZE_MAX}, &review);
        review_block_release(&review);
    } else {
        text_findings(&sheet->printer, all.items, all.len);
    }
    VEC_RELEASE(&all);
}

/* Whether one pure wheel serves every target. */
static bool is_everywhere(const struct wheelhouse *house, const struct house_project *project)
{
    const struct wheel_side *wheel = project->cells[0].wheel;
    for (size_t i = 0; i < house->target_count; i++)
        if (!wheel || project->cells[i].wheel != wheel)
            return false;
    return str_ends(wheel->tag, STR("-any"));
}

static struct cell grid_cell(struct house_cell cell)
{
    if (cell.wheel)
        return (struct cell){CELL_NAME, cell.wheel->version};
    return cell.is_wanted ? (struct cell){CELL_WARNING, STR("missing")}
                          : (struct cell){CELL_WORDS, STR("not needed")};
}

/* The end of the targets from `first` on that have one interpreter and fit the screen together. */
static size_t grid_end(const struct wheelhouse *house, size_t first)
{
    size_t width = 0, end = first;
    for (size_t i = 0; i < house->project_count; i++)
        if (!is_everywhere(house, &house->projects[i]))
            width = max_size(width, 2 + escaped_width(house->projects[i].name));
    width = max_size(width, 2 + house->targets[first].python.len);
    for (; end < house->target_count; end++) {
        size_t own = escaped_width(house->targets[end].platform);
        for (size_t i = 0; i < house->project_count; i++)
            own = max_size(own, escaped_width(grid_cell(house->projects[i].cells[end]).text));
        width += 2 + own;
        if (end > first && (width > GRID_COLUMNS ||
                            !str_eq(house->targets[end].python, house->targets[first].python)))
            break;
    }
    return end;
}

/* The targets from `first` to `end`; with `pure`, the projects that need only one column. */
static void put_grid(struct sheet *sheet, const struct wheelhouse *house, size_t first, size_t end,
                     bool pure)
{
    struct table grid = {1 + end - first};
    table_add(&grid, pure ? CELL_WORDS : CELL_NAME,
              pure ? STR("pure") : house->targets[first].python, 0);
    for (size_t i = first; i < end; i++)
        table_add(&grid, pure ? CELL_WORDS : CELL_NAME,
                  pure ? STR("every target") : house->targets[i].platform, 0);
    for (size_t row = 0; row < house->project_count; row++) {
        const struct house_project *project = &house->projects[row];
        if (is_everywhere(house, project) != pure)
            continue;
        table_add(&grid, CELL_NAME, project->name, 0);
        for (size_t i = first; i < end; i++)
            VEC_PUSH(&grid.cells, grid_cell(project->cells[i]));
    }
    put_table(sheet, &grid);
}

/* As sha256sum prints them. */
static void put_digests(struct sheet *sheet, const struct wheelhouse *house)
{
    struct printer *printer = &sheet->printer;
    struct table table = {2};
    table_add(&table, CELL_WORDS, STR("Wheel"), 0);
    table_add(&table, CELL_WORDS, STR("SHA-256"), 0);
    if (!sheet->is_markdown && house->wheel_count)
        printer_blank_line(printer);
    for (const struct wheel_side *wheel = house->wheels; wheel < house->wheels + house->wheel_count;
         wheel++) {
        if (wheel->has_digest)
            buf_add_hex(&printer->label, wheel->digest.bytes, sizeof wheel->digest.bytes);
        else
            buf_printf(&printer->label, "%-64s", "unreadable");
        if (sheet->is_markdown) {
            table_add(&table, CELL_NAME, wheel->path, 0);
            table_add(&table, CELL_NAME, str_trim(buf_str(&printer->label)), 0);
            printer->label.len = 0;
            continue;
        }
        printer_start(printer, 1);
        buf_puts(&printer->label, "  ");
        printer_put_label(printer, printer_style(printer, DIM));
        printer_put(printer, "", wheel->path);
        printer_end(printer);
    }
    put_table(sheet, &table);
}

static void put_house(struct sheet *sheet, const struct wheelhouse *house)
{
    struct buf *label = &sheet->printer.label;
    printer_blank_line(&sheet->printer);
    buf_puts(label, ": ");
    label_count(label, house->wheel_count, "wheel");
    buf_puts(label, " of ");
    label_count(label, house->project_count, "project");
    buf_puts(label, ", for ");
    label_count(label, house->target_count, "target");
    put_heading(sheet, "### ", house->folder);
    for (size_t first = 0, end; first < house->target_count; first = end)
        put_grid(sheet, house, first, end = grid_end(house, first), false);
    put_grid(sheet, house, 0, 1, true);

    struct table locks = {1};
    table_add(&locks, CELL_WORDS, STR("Held against"), 0);
    for (size_t i = 0; i < house->lock_count; i++)
        table_add(&locks, CELL_NAME, house->locks[i], 0);
    put_table(sheet, &locks);
    put_digests(sheet, house);
}

void render_wheelhouses(struct out *out, const struct wheelhouses *houses,
                        const struct render_options *options)
{
    if (options->format == FORMAT_JSON) {
        json_houses(out, houses);
        return;
    }
    bool is_markdown = options->format == FORMAT_MARKDOWN;
    struct render_options whole = *options;
    whole.all_findings = true;
    whole.color &= !is_markdown;
    struct sheet sheet = {printer_make(out, &whole, ""), is_markdown};
    size_t wheels = 0;
    for (size_t i = 0; i < houses->sets.len; i++)
        wheels += houses->sets.items[i].wheel_count;
    buf_puts(&sheet.printer.label, ": ");
    label_count(&sheet.printer.label, wheels, "wheel");
    buf_puts(&sheet.printer.label, ", ");
    label_count(&sheet.printer.label, houses->findings.len, "finding");
    put_heading(&sheet, "## ", houses->title);
    put_findings(&sheet, houses);
    for (size_t i = 0; i < houses->sets.len; i++)
        put_house(&sheet, &houses->sets.items[i]);
    printer_release(&sheet.printer);
}
