/* --format=text: prose and members, in the frame of a git diff so that pagers take it for one. */
#include "render/text/text.h"
#include "base/pool.h"
#include "render/formats.h"
#include "render/git_syntax.h"
#include "render/text/printer.h"

enum {
    FEW_WHEELS = 6,   /* each of so many has a file header, whatever it shows */
    RUN_LINES = 1000, /* about so many are rendered by one thread at a time */
};

static void put_file_header(struct printer *printer, struct file_header header, bool with_names)
{
    header.quoting = QUOTE_INVISIBLE;
    header.line_start = printer_color(printer, COLOR_META);
    header.line_end = *header.line_start ? "\033[m" : "";
    git_add_file_header(&printer->out->buf, &header);
    if (with_names)
        git_add_file_names(&printer->out->buf, &header);
}

/*
 * Prose goes out as one hunk of context lines: pagers drop free text but keep hunks, and
 * `git apply` refuses one that changes nothing. It is gathered first, to count its lines.
 */
struct prose {
    struct out lines;
    struct printer printer;
};

static struct printer *prose_start(struct prose *prose, const struct render_options *options)
{
    prose->lines = (struct out){.fd = -1};
    prose->printer = printer_make(&prose->lines, options, " ");
    return &prose->printer;
}

/* As git shows an absolute path after "a/". */
static struct str without_root(struct str path)
{
    str_eat(&path, STR("/"));
    return path;
}

static void prose_finish(struct prose *prose, struct out *out, struct file_header header)
{
    struct hunk range = {.old_start = 1, .new_start = 1};
    for (struct str rest = buf_str(&prose->lines.buf), line; str_next(&rest, '\n', &line);)
        range.new_count = ++range.old_count;
    struct printer *printer = &prose->printer;
    printer->out = out;
    header.old = without_root(header.old);
    header.new = without_root(header.new);
    put_file_header(printer, header, true);
    git_add_hunk_range(&printer->label, &range);
    printer_put_label(printer, printer_color(printer, COLOR_FRAG));
    printer_end(printer);
    buf_add(&out->buf, buf_str(&prose->lines.buf));
    out_sync(out);
    printer_release(printer);
    buf_release(&prose->lines.buf);
}

/* "<project>.whl/", in which no name can make a second folder. */
static void add_member_folder(struct buf *folder, const struct wheel_report *wheel)
{
    struct str project = wheel_project(wheel);
    for (size_t i = 0; i < project.len; i++)
        buf_putc(folder, project.ptr[i] == '/' ? '_' : project.ptr[i]);
    buf_puts(folder, ".whl/");
}

/* Members in a row, which one thread renders. */
struct member_run {
    size_t first, end;
    struct buf text;
};

struct bodies {
    const struct outline *outline;
    const struct render_options *options;
    struct buf folder;
    struct member_run runs[POOL_MAX_JOBS];
};

static void put_run(void *context, size_t index, unsigned worker)
{
    (void)worker;
    struct bodies *bodies = context;
    struct member_run *run = &bodies->runs[index];
    struct out text = {.buf = {run->text.ptr, 0, run->text.cap}, .fd = -1};
    struct printer printer = printer_make(&text, bodies->options, "");
    for (size_t i = run->first; i < run->end; i++) {
        const struct shown_body *body = &bodies->outline->bodies.items[i];
        struct file_header header = file_header_of(body->change, QUOTE_INVISIBLE);
        header.folder = buf_str(&bodies->folder);
        put_file_header(&printer, header, shows_content(body));
        text_member_hunks(&printer, body);
    }
    printer_release(&printer);
    run->text = text.buf;
}

/* Cuts the members from `first` on into runs, and says how many it made. */
static size_t plan_runs(struct bodies *bodies, size_t first)
{
    const struct outline *outline = bodies->outline;
    size_t count = 0;
    for (size_t next = first; next < outline->bodies.len && count < COUNT_OF(bodies->runs);
         count++) {
        bodies->runs[count].first = next;
        for (size_t lines = 0; next < outline->bodies.len && lines < RUN_LINES; next++) {
            struct hunks hunks = outline->bodies.items[next].hunks;
            lines++;
            for (size_t i = 0; i < hunks.len; i++)
                lines += hunks.items[i].line_count;
        }
        bodies->runs[count].end = next;
    }
    return count;
}

static void put_members(struct out *out, const struct wheel_report *wheel,
                        const struct outline *outline, const struct render_options *options)
{
    struct bodies bodies = {outline, options};
    add_member_folder(&bodies.folder, wheel);
    for (size_t next = 0; next < outline->bodies.len && !out->error;) {
        size_t count = plan_runs(&bodies, next);
        pool_run(options->jobs, count, put_run, &bodies);
        for (size_t i = 0; i < count; i++)
            out_pass(out, buf_str(&bodies.runs[i].text));
        next = bodies.runs[count - 1].end;
    }
    for (size_t i = 0; i < COUNT_OF(bodies.runs); i++)
        buf_release(&bodies.runs[i].text);
    buf_release(&bodies.folder);
}

static struct file_header header_of_wheel(const struct wheel_report *wheel)
{
    return (struct file_header){
        .old = wheel->old.present ? wheel->old.path : STR_NONE,
        .new = wheel->new.present ? wheel->new.path : STR_NONE,
        .old_executable = wheel->old.executable,
        .new_executable = wheel->new.executable,
    };
}

static const struct file_header several_wheels = {.old = STR_INIT("*.whl"),
                                                  .new = STR_INIT("*.whl")};

static void put_wheel(struct out *out, const struct wheel_report *wheel,
                      const struct outline *outline, const struct render_options *options)
{
    struct prose prose;
    text_overview(prose_start(&prose, options), wheel, outline);
    prose_finish(&prose, out, header_of_wheel(wheel));
    put_members(out, wheel, outline, options);
}

void render_text_wheel(struct out *out, const struct wheel_report *wheel,
                       const struct render_options *options)
{
    struct outline outline = outline_of(wheel, options);
    put_wheel(out, wheel, &outline, options);
    outline_release(&outline);
}

void render_text_table(struct out *out, const struct report *report,
                       const struct render_options *options, bool as_hunk)
{
    if (as_hunk) {
        struct prose prose;
        text_summary(prose_start(&prose, options), report);
        prose_finish(&prose, out, several_wheels);
    } else {
        struct printer printer = printer_make(out, options, "");
        text_summary(&printer, report);
        printer_release(&printer);
    }
}

void render_text_message(struct out *out, struct str old_path, struct str new_path,
                         const struct str *sentences, size_t count,
                         const struct render_options *options)
{
    struct prose prose;
    struct printer *printer = prose_start(&prose, options);
    for (size_t i = 0; i < count; i++)
        printer_line(printer, 0, "", sentences[i]);
    prose_finish(&prose, out, (struct file_header){.old = old_path, .new = new_path});
}

static void finish_repeats(struct prose *repeats, struct out *out)
{
    struct printer *printer = &repeats->printer;
    printer_line(printer, 0, printer_style(printer, DIM),
                 STR("Give a wheel's path to see it alone and whole."));
    prose_finish(repeats, out, several_wheels);
}

void render_text(struct out *out, const struct report *report, const struct render_options *options)
{
    if (report->with_table) {
        render_text_table(out, report, options, false);
        buf_puts(&out->buf, report->wheel_count ? "\n" : "");
    }
    /* Among many, wheels in a row that repeat earlier ones share a frame. */
    struct prose repeats;
    size_t count = 0;
    for (size_t i = 0; i < report->wheel_count && !out->error; i++) {
        const struct wheel_report *wheel = &report->wheels[i];
        struct outline outline = outline_of(wheel, options);
        if (outline.is_repeat && report->wheel_count > FEW_WHEELS) {
            text_overview(count++ ? &repeats.printer : prose_start(&repeats, options), wheel,
                          &outline);
        } else {
            if (count)
                finish_repeats(&repeats, out);
            count = 0;
            put_wheel(out, wheel, &outline, options);
        }
        outline_release(&outline);
    }
    if (count)
        finish_repeats(&repeats, out);
}
