/*
 * --format=markdown. A comment on a forge has a size limit, so the document is not written from
 * top to bottom: each kind of part is made for all wheels, the most important kind first, for as
 * long as there is room.
 */
#include "render/formats.h"
#include "render/html/markup.h"
#include "render/markdown/syntax.h"
#include "render/reader/releases.h"
#include "render/text/printer.h"

enum {
    ROOM = 64000,      /* bytes; the account of what was dropped brings it to under 65,000 */
    SHORT_LIST = 40,   /* a longer member list starts collapsed */
    CLOSING_ROOM = 32, /* for what ends a part */
};

/* In the order of the document. */
enum part {
    PART_HEAD, /* with the warnings */
    PART_FINDINGS,
    PART_TOTALS,
    PART_FOLDS,
    PART_LIST,
    PART_HUNKS,
    PART_COUNT
};

struct chapter {
    const struct wheel_report *wheel;
    struct outline outline;
    struct review_block review;
    struct buf parts[PART_COUNT];
};

struct writer {
    struct buf *out;
    size_t room;
    size_t kept;    /* the length of `out` up to the last item that fitted */
    size_t dropped; /* items */
    struct buf label;

    /* Hunks are those of the text format. */
    struct out diff;
    struct printer printer;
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

static void put_head(struct writer *writer, const struct chapter *chapter)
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

static void put_findings(struct writer *writer, const struct chapter *chapter)
{
    put_review_lines(writer, &chapter->review, false);
    if (chapter->review.footer.len) {
        buf_printf(writer->out, "\n%.*s\n", STR_ARG(chapter->review.footer));
        commit(writer, chapter->review.in_footer);
    }
}

static void put_totals(struct writer *writer, const struct chapter *chapter)
{
    const struct wheel_report *wheel = chapter->wheel;
    const struct outline *outline = &chapter->outline;
    if (!has_totals(wheel))
        return;
    buf_printf(writer->out, "\n**Files changed (%zu):** +%zu -%zu", outline->totals.members,
               outline->totals.added, outline->totals.deleted);
    if (wheel->old.present && wheel->new.present)
        buf_printf(writer->out, ", %zu unchanged", wheel->unchanged);
    buf_putc(writer->out, '\n');
    for (size_t i = 0; i < outline->omissions.len; i++)
        put_paragraph(writer, outline->omissions.items[i]);
    commit(writer, 1);
    for (size_t i = 0; i < outline->folders.len; i++) {
        const struct folder_total *folder = &outline->folders.items[i];
        buf_puts(writer->out, i ? "| " : "\n| Folder | Members | Lines |\n|---|--:|---|\n| ");
        markdown_cell(writer->out, folder->label);
        buf_printf(writer->out, " | %zu | +%zu -%zu |\n", folder->totals.members,
                   folder->totals.added, folder->totals.deleted);
    }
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

static void put_folds(struct writer *writer, const struct chapter *chapter)
{
    const struct wheel_report *wheel = chapter->wheel;
    for (size_t i = 0; i < wheel->fold_count && chapter->outline.with_folds; i++) {
        const struct fold *fold = &wheel->folds[i];
        if (!writer->kept) {
            buf_printf(writer->out, "\n**Folded (%zu):** ", wheel->fold_count);
            label_folded(writer->out, wheel);
            buf_putc(writer->out, '\n');
        }
        buf_puts(writer->out, "\n<details><summary>");
        label_fold(&writer->label, fold);
        put_summary_code(writer);
        buf_putc(writer->out, ' ');
        label_fold_count(writer->out, fold);
        buf_add(&writer->printer.label, fold->example_member);
        text_hunk(&writer->printer, &fold->example, 0);
        put_diff(writer);
        commit(writer, 1);
    }
}

static void put_counts(struct buf *out, const struct member_change *change)
{
    if (change->body.kind == BODY_TEXT)
        buf_printf(out, "+%zu -%zu", change->added, change->deleted);
    else
        label_uncounted(out, change);
}

static void put_row(struct writer *writer, const struct member_change *change)
{
    buf_printf(writer->out, "| %s | ", member_status_label(change->status));
    label_member(&writer->label, change);
    put_label(writer, markdown_cell);
    buf_puts(writer->out, " | ");
    put_counts(writer->out, change);
    buf_putc(writer->out, ' ');
    label_remarks(&writer->label, change);
    put_label(writer, markdown_cell);
    buf_puts(writer->out, "|\n");
}

static void put_section(struct writer *writer, const struct outline *outline,
                        const struct section *section)
{
    size_t start = writer->kept;
    for (size_t i = 0; i < section->count; i++) {
        if (!writer->kept)
            buf_printf(writer->out, "\n<details%s><summary>Member list</summary>\n",
                       outline->rows.len > SHORT_LIST ? "" : " open");
        if (writer->kept == start) {
            if (section->heading.len)
                put_paragraph(writer, section->heading);
            buf_puts(writer->out, "\n| Status | Member | Change |\n|---|---|---|\n");
        }
        put_row(writer, outline->rows.items[section->first + i]);
        if (!commit(writer, 1))
            writer->room = 0;
    }
}

static void put_list(struct writer *writer, const struct chapter *chapter)
{
    for (size_t i = 0; i < chapter->outline.sections.len; i++)
        put_section(writer, &chapter->outline, &chapter->outline.sections.items[i]);
    if (writer->kept)
        buf_puts(writer->out, "\n</details>\n");
}

/* Saves writing out what cannot fit: each line takes two bytes at least. */
static bool may_fit(const struct writer *writer, const struct hunks *hunks)
{
    size_t size = writer->kept + 100;
    for (size_t i = 0; i < hunks->len; i++)
        size += 2 * hunks->items[i].line_count;
    return size < writer->room;
}

static void put_hunks(struct writer *writer, const struct chapter *chapter)
{
    for (size_t i = 0; i < chapter->outline.bodies.len; i++) {
        const struct shown_body *body = &chapter->outline.bodies.items[i];
        const struct member_change *change = body->change;
        if (!shows_content(body))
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

struct document {
    struct chapter *chapters;
    size_t count;
    size_t room;
    size_t dropped[PART_COUNT];
    size_t dropped_table_rows;
    struct writer writer;
};

static void start_part(struct writer *writer, struct buf *out, size_t room)
{
    writer->out = out;
    writer->room = room;
    out->len = writer->kept = writer->dropped = 0;
}

/* Makes one part of every chapter, in turn or with even shares. Returns the room that is left. */
static size_t try_part(struct document *document, enum part part, bool share)
{
    static void (*const put[])(struct writer *, const struct chapter *) = {
        put_head, put_findings, put_totals, put_folds, put_list, put_hunks};
    size_t room = document->room;
    document->dropped[part] = 0;
    for (size_t i = 0; i < document->count; i++) {
        struct chapter *chapter = &document->chapters[i];
        /* Without its title, a part would seem to belong to the wheel before. */
        bool has_head = part == PART_HEAD || chapter->parts[PART_HEAD].len;
        size_t own = share ? room / (document->count - i) : room;
        start_part(&document->writer, &chapter->parts[part], has_head ? own : 0);
        put[part](&document->writer, chapter);
        document->dropped[part] += document->writer.dropped;
        room -= chapter->parts[part].len;
    }
    return room;
}

static void make_parts(struct document *document)
{
    for (enum part part = 0; part < PART_COUNT; part++) {
        size_t room = try_part(document, part, false);
        if (document->dropped[part] && document->count > 1 && document->room)
            room = try_part(document, part, true);
        document->room = document->dropped[part] ? 0 : room;
    }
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

static void put_summary(struct writer *writer, const struct report *report)
{
    buf_puts(writer->out, "## ");
    label_report(writer->out, &(struct report){.wheel_count = report->wheel_count});
    buf_puts(writer->out, report->title.len ? " in " : "");
    markdown_code(writer->out, str_head(report->title, 500));
    buf_putc(writer->out, '\n');
    commit(writer, 0);
    struct releases releases = releases_of(report);
    put_table(writer, &releases.table);
    for (size_t i = 0; i < releases.list.len; i++)
        put_table(writer, &releases.list.items[i].grid);
    releases_release(&releases);
}

static void put_dropped(struct buf *out, const struct document *document)
{
    size_t untitled = 0;
    for (size_t i = 0; i < document->count; i++)
        untitled += !document->chapters[i].parts[PART_HEAD].len;
    const size_t *dropped = document->dropped;
    const struct {
        size_t count;
        const char *before, *noun;
    } kinds[] = {
        {dropped[PART_HUNKS], "the hunks of ", "member"},
        {dropped[PART_LIST], "the rows of ", "member"},
        {dropped[PART_FOLDS], "", "fold"},
        {dropped[PART_TOTALS], "the totals of ", "wheel"},
        {document->dropped_table_rows, "", "table row"},
        {untitled, "the titles of ", "wheel"},
        {dropped[PART_FINDINGS], "", "finding"},
        {dropped[PART_HEAD], "", "warning"},
    };
    size_t start = out->len;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (!kinds[i].count)
            continue;
        buf_puts(out, out->len > start ? ", " : "\n> **Dropped to fit a comment:** ");
        buf_puts(out, kinds[i].before);
        label_count(out, kinds[i].count, kinds[i].noun);
    }
    if (out->len > start)
        buf_puts(out, ". `--format=html` has no size limit.\n");
}

static void put_chapters(struct buf *out, struct document *document)
{
    for (size_t i = 0; i < document->count; i++) {
        struct chapter *chapter = &document->chapters[i];
        for (enum part part = 0; part < PART_COUNT; part++) {
            buf_add(out, buf_str(&chapter->parts[part]));
            buf_release(&chapter->parts[part]);
        }
        outline_release(&chapter->outline);
        review_block_release(&chapter->review);
    }
}

void render_markdown(struct out *out, const struct report *report,
                     const struct render_options *options)
{
    struct document document = {xcalloc(report->wheel_count, sizeof(struct chapter)),
                                report->wheel_count, .writer.diff.fd = -1};
    struct writer *writer = &document.writer;
    const struct render_options plain = {.line_numbers = options->line_numbers};
    writer->printer = printer_make(&writer->diff, &plain, "");

    for (size_t i = 0; i < report->wheel_count; i++) {
        const struct wheel_report *wheel = &report->wheels[i];
        document.chapters[i] =
            (struct chapter){wheel, outline_of(wheel, options),
                             review_block_of(wheel->findings.items, wheel->findings.len, options)};
    }

    struct buf table = {0};
    start_part(writer, &table, ROOM / 4);
    if (report->with_table)
        put_summary(writer, report);
    document.dropped_table_rows = writer->dropped;
    document.room = ROOM - table.len;
    make_parts(&document);

    buf_add(&out->buf, buf_str(&table));
    put_dropped(&out->buf, &document);
    put_chapters(&out->buf, &document);
    free(document.chapters);
    buf_release(&table);
    buf_release(&writer->label);
    buf_release(&writer->diff.buf);
    printer_release(&writer->printer);
}
