/* git whl log: the history of the wheels, across their file names. */
#include "cli/commands.h"
#include "cli/user_pager.h"
#include "git/repo/work_tree.h"
#include "lookup/story.h"
#include "render/escape.h"

struct log {
    struct run run;
    struct user_pager pager;
    bool brief;       /* in text, a wheel gets its title, totals and findings */
    bool is_oneline;  /* or only one line */
    bool is_document; /* the wheels of all commits are printed together, at the end */
    bool has_notes;   /* the output has a place for them */
    bool has_printed;
    struct story story;
};

static void add_line(struct buf *out, const char *label, struct str text)
{
    buf_puts(out, label);
    escape_text(out, text);
    buf_putc(out, '\n');
}

static void print_header(struct log *log, const struct commit *commit)
{
    const struct render_options *options = &log->story.reports.options.items[0];
    const char *color = options->color ? options->colors[COLOR_COMMIT] : "";
    struct buf *out = &log->run.out.buf;
    buf_printf(out, "%s%scommit %s%s\n", log->has_printed ? "\n" : "", color, commit->id.ptr,
               *color ? "\033[m" : "");
    add_line(out, "Author: ", commit->author);
    add_line(out, "Date:   ", commit->date);
    add_line(out, "\n    ", commit->subject);
    buf_putc(out, '\n');
}

static void print_commit(struct log *log, const struct commit *commit)
{
    struct reports *reports = &log->story.reports;
    struct out *out = &log->run.out;
    struct report report = {.wheels = reports->wheels.items, .wheel_count = reports->wheels.len};
    user_pager_begin_output(&log->pager, &log->run);
    if (log->is_oneline)
        render_text_oneline(out, commit->short_id, &report, reports->options.items);
    else
        print_header(log, commit);
    if (!log->brief)
        reports_print(reports, &log->run, STR_NONE, reports->wheels.len > 1);
    else if (!log->is_oneline)
        render_text_briefs(out, &report, reports->options.items, search_is_on(&log->story.search));
    log->has_printed = true;
    out_flush(out);
    reports_release(reports);
}

static void tell_commit(void *context, const struct commit *commit, size_t first)
{
    struct log *log = context;
    struct reports *reports = &log->story.reports;
    bool cut_off = !commit->parents.len && commit_is_cut_off(commit->id.ptr);
    for (size_t i = first; i < reports->wheels.len; i++) {
        struct wheel_report *wheel = &reports->wheels.items[i];
        if (log->is_document)
            wheel_report_add_note(wheel, "commit %s (%s): %s", commit->id.ptr, commit->date.ptr,
                                  commit->subject.ptr);
        if (cut_off && log->has_notes)
            wheel_report_add_note(
                wheel, "this shallow clone ends here, so the wheel may be older; " DEEPEN_HINT);
    }
    if (!log->is_document)
        print_commit(log, commit);
    if (cut_off && !log->has_notes)
        complain("this shallow clone ends at %s, so its wheels may be older; " DEEPEN_HINT,
                 commit->short_id.ptr);
}

static void print_document(struct log *log)
{
    const struct arguments *arguments = log->run.arguments;
    const char *project = log->story.project.text;
    struct buf title = {0};
    buf_printf(&title, "the history of %s%s", project ? project : "", project ? " in " : "");
    for (size_t i = 0; i < arguments->operands.len; i++)
        buf_printf(&title, "%s%s", i ? " " : "", arguments->operands.items[i]);
    if (!arguments->operands.len)
        buf_puts(&title, arguments_has(arguments, OPTION_ALL) ? "all branches" : "HEAD");
    user_pager_begin_output(&log->pager, &log->run);
    reports_print(&log->story.reports, &log->run, buf_str(&title), true);
    buf_release(&title);
}

static int run_log(const struct arguments *arguments, bool brief)
{
    struct log log = {0};
    struct error error;
    if (!run_open(&log.run, arguments))
        return EXIT_TROUBLE;
    enum format format = run_format(&log.run);
    log.brief = brief && format == FORMAT_TEXT;
    log.is_oneline = arguments_has(arguments, OPTION_ONELINE);
    log.is_document = format == FORMAT_JSON || format == FORMAT_MARKDOWN || format == FORMAT_HTML;
    log.has_notes = !log.is_oneline && format != FORMAT_PATCH && format != FORMAT_NUMSTAT;
    log.story = (struct story){&log.run,
                               log.brief         ? 0
                               : log.is_document ? 1
                                                 : 2,
                               tell_commit, &log};
    bool told = work_tree_enter(&error) && story_tell(&log.story, &error);
    if (told && log.is_document)
        print_document(&log);
    out_flush(&log.run.out);
    user_pager_finish(&log.pager);
    story_finish(&log.story);
    if (!told) {
        complain("%s", error.text);
        log.run.failed = true;
    }
    return run_close(&log.run);
}

/* Without a flag that asks for more, a history has no hunks, whatever config and attributes say. */
static bool asks_for_detail(const struct arguments *arguments)
{
    const struct flag *detail = arguments_find(arguments, OPTION_DETAIL);
    return arguments_has(arguments, OPTION_PATCH) || arguments_find(arguments, OPTION_STAT) ||
           (detail && detail->number != DETAIL_SUMMARY);
}

int command_log(const struct arguments *arguments)
{
    const struct flag *format = arguments_find(arguments, OPTION_FORMAT);
    if (arguments_has(arguments, OPTION_ONELINE) && format && format->number != FORMAT_TEXT)
        return complain("--oneline cannot be used with --format=%s", format->text);
    if (asks_for_detail(arguments))
        return run_log(arguments, false);
    struct arguments briefly = {
        .operands = arguments->operands, .after_dashes = arguments->after_dashes, .is_long = true};
    for (size_t i = 0; i < arguments->flags.len; i++)
        VEC_PUSH(&briefly.flags, arguments->flags.items[i]);
    VEC_PUSH(&briefly.flags, (struct flag){OPTION_DETAIL, "summary", DETAIL_SUMMARY});
    int status = run_log(&briefly, true);
    VEC_RELEASE(&briefly.flags);
    return status;
}
