/*
 * --format=markdown. A comment on a forge has a size limit, so the document is not written from
 * top to bottom: each kind of part is made for all wheels, the most important kind first, for as
 * long as there is room.
 */
#include "render/formats.h"
#include "render/markdown/parts.h"

enum {
    ROOM = 64000 /* bytes; the account of what was dropped brings it to under 65,000 */
};

struct document {
    struct markdown_wheel *chapters;
    size_t count;
    size_t room;
    size_t dropped[PART_COUNT];
    size_t dropped_table_rows, dropped_of_set;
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
    size_t room = document->room;
    document->dropped[part] = 0;
    for (size_t i = 0; i < document->count; i++) {
        struct markdown_wheel *chapter = &document->chapters[i];
        /* Without its title, a part would seem to belong to the wheel before. */
        bool has_head = part == PART_HEAD || chapter->parts[PART_HEAD].len;
        size_t own = share ? room / (document->count - i) : room;
        start_part(&document->writer, &chapter->parts[part], has_head ? own : 0);
        markdown_part(&document->writer, chapter, part);
        document->dropped[part] += document->writer.dropped;
        room -= chapter->parts[part].len;
    }
    return room;
}

static void make_parts(struct document *document)
{
    /* In focus the hunks are all code, and say more than a list that would leave them no room. */
    static const enum part orders[][PART_COUNT] = {
        {PART_HEAD, PART_FINDINGS, PART_TOTALS, PART_FOLDS, PART_MOVES, PART_LIST, PART_HUNKS,
         PART_OTHER_LIST, PART_OTHER_HUNKS},
        {PART_HEAD, PART_FINDINGS, PART_TOTALS, PART_FOLDS, PART_HUNKS, PART_MOVES, PART_LIST,
         PART_OTHER_LIST, PART_OTHER_HUNKS},
    };
    bool in_focus = false;
    for (size_t i = 0; i < document->count; i++)
        in_focus |= document->chapters[i].outline.in_focus;
    for (size_t i = 0; i < PART_COUNT; i++) {
        enum part part = orders[in_focus][i];
        size_t room = try_part(document, part, false);
        if (document->dropped[part] && document->count > 1 && document->room)
            room = try_part(document, part, true);
        document->room = document->dropped[part] ? 0 : room;
    }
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
        {dropped[PART_HUNKS] + dropped[PART_OTHER_HUNKS], "the hunks of ", "member"},
        {dropped[PART_LIST] + dropped[PART_OTHER_LIST], "the rows of ", "member"},
        {dropped[PART_MOVES], "", "move"},
        {dropped[PART_FOLDS], "", "fold"},
        {dropped[PART_TOTALS], "the totals of ", "wheel"},
        {document->dropped_table_rows, "", "table row"},
        {untitled, "the titles of ", "wheel"},
        {dropped[PART_FINDINGS], "", "finding"},
        {document->dropped_of_set, "the set's ", "finding"},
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
        struct markdown_wheel *chapter = &document->chapters[i];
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
    struct document document = {xcalloc(report->wheel_count, sizeof(struct markdown_wheel)),
                                report->wheel_count, .writer.diff.fd = -1};
    struct writer *writer = &document.writer;
    const struct render_options plain = {.line_numbers = options->line_numbers};
    writer->printer = printer_make(&writer->diff, &plain, "");

    for (size_t i = 0; i < report->wheel_count; i++) {
        const struct wheel_report *wheel = &report->wheels[i];
        struct outline outline = outline_of(wheel, options);
        document.chapters[i] = (struct markdown_wheel){
            wheel, outline, review_block_of(outline.findings.items, outline.findings.len, options)};
    }

    struct buf table = {0};
    start_part(writer, &table, ROOM / 4);
    if (report->with_table)
        markdown_summary(writer, report);
    document.dropped_table_rows = writer->dropped;
    struct review_block review = review_block_of(report->findings, report->finding_count, options);
    struct buf set = {0};
    start_part(writer, &set, ROOM / 4);
    markdown_set_findings(writer, &review);
    document.dropped_of_set = writer->dropped;
    document.room = ROOM - table.len - set.len;
    make_parts(&document);

    buf_add(&out->buf, buf_str(&table));
    put_dropped(&out->buf, &document);
    buf_add(&out->buf, buf_str(&set));
    put_chapters(&out->buf, &document);
    free(document.chapters);
    review_block_release(&review);
    buf_release(&set);
    buf_release(&table);
    buf_release(&writer->label);
    buf_release(&writer->diff.buf);
    printer_release(&writer->printer);
}
