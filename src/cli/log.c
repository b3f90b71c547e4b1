/* git whl log: the history of the wheels, across their file names. */
#include "cli/commands.h"
#include "cli/user_pager.h"
#include "git/repo/history.h"
#include "git/repo/range.h"
#include "git/repo/work_tree.h"
#include "render/escape.h"
#include "run/changeset.h"

struct log {
    struct run run;
    struct user_pager pager;
    const char *project; /* or NULL */
    bool brief;          /* in text, a wheel gets its title, totals and findings */
    bool is_document;    /* the wheels of all commits are printed together, at the end */
    struct reports reports;
    uint64_t shown; /* commits */
};

/* What a merge takes from a branch is told at that branch's commits. */
static bool list_changes(struct range_changes *changes, const struct commit *commit,
                         struct error *error)
{
    struct str first_parent, others;
    bool is_merge = str_cut(commit->parents, ' ', &first_parent, &others);
    char *parent = first_parent.len ? str_dup(first_parent) : NULL;
    struct revision_range range = {.old = parent, .new = commit->id.ptr};
    bool listed = range_changes_list(changes, &range, error) &&
                  (!is_merge || range_changes_of_merge(changes, &range, error));
    free(parent);
    return listed;
}

static void add_line(struct buf *out, const char *label, struct str text)
{
    buf_puts(out, label);
    escape_text(out, text);
    buf_putc(out, '\n');
}

static void print_header(struct log *log, const struct commit *commit)
{
    const struct render_options *options = &log->reports.options.items[0];
    const char *color = options->color ? options->colors[COLOR_COMMIT] : "";
    struct buf *out = &log->run.out.buf;
    buf_printf(out, "%s%scommit %s%s\n", log->shown ? "\n" : "", color, commit->id.ptr,
               *color ? "\033[m" : "");
    add_line(out, "Author: ", commit->author);
    add_line(out, "Date:   ", commit->date);
    add_line(out, "\n    ", commit->subject);
    buf_putc(out, '\n');
}

static void print_commit(struct log *log, const struct commit *commit)
{
    struct reports *reports = &log->reports;
    struct out *out = &log->run.out;
    user_pager_begin_output(&log->pager, &log->run);
    print_header(log, commit);
    struct report report = {.wheels = reports->wheels.items, .wheel_count = reports->wheels.len};
    if (log->brief)
        render_text_briefs(out, &report, reports->options.items, log->run.member_globs.len > 0);
    else
        reports_print(reports, &log->run, STR_NONE, reports->wheels.len > 1);
    out_flush(out);
    reports_release(reports);
}

static void add_notes(struct log *log, const struct commit *commit, size_t first)
{
    bool cut_off = !commit->parents.len && commit_is_cut_off(commit->id.ptr);
    for (size_t i = first; i < log->reports.wheels.len; i++) {
        struct wheel_report *wheel = &log->reports.wheels.items[i];
        if (log->is_document)
            wheel_report_add_note(wheel, "commit %s (%s): %s", commit->id.ptr, commit->date.ptr,
                                  commit->subject.ptr);
        if (cut_off)
            wheel_report_add_note(
                wheel, "this shallow clone ends here, so the wheel may be older; " DEEPEN_HINT);
    }
}

static void tell_commit(struct log *log, const struct commit *commit)
{
    struct range_changes changes;
    struct error error;
    if (!list_changes(&changes, commit, &error)) {
        complain("commit %s: %s", commit->id.ptr, error.text);
        log->run.failed = true;
    }
    size_t first = log->reports.wheels.len;
    changeset_run(&(struct changeset){.listed = &changes.listed,
                                      .whole = &changes.listed,
                                      .tree = commit->id.ptr,
                                      .paths = changes.is_narrowed ? &changes.chosen : NULL,
                                      .project = log->project,
                                      .table_from = log->brief         ? 0
                                                    : log->is_document ? 1
                                                                       : 2,
                                      .only_touched = log->run.member_globs.len > 0},
                  &log->run, &log->reports);
    range_changes_release(&changes);
    if (log->reports.wheels.len == first)
        return;
    add_notes(log, commit, first);
    if (!log->is_document)
        print_commit(log, commit);
    log->shown++;
}

/* When the reader has gone, only a gate that is still open is a reason to go on. */
static bool wants_more(const struct log *log)
{
    const struct arguments *arguments = log->run.arguments;
    const struct flag *most = arguments_find(arguments, OPTION_MAX_COUNT);
    bool is_gate =
        arguments_has(arguments, OPTION_EXIT_CODE) || arguments_find(arguments, OPTION_FAIL_ON);
    return (!most || log->shown < most->number) &&
           (run_has_reader(&log->run) || (is_gate && !log->run.gate_closed));
}

static void print_document(struct log *log)
{
    const struct arguments *arguments = log->run.arguments;
    struct buf title = {0};
    buf_printf(&title, "the history of %s%s", log->project ? log->project : "",
               log->project ? " in " : "");
    for (size_t i = 0; i < arguments->operands.len; i++)
        buf_printf(&title, "%s%s", i ? " " : "", arguments->operands.items[i]);
    buf_puts(&title, arguments->operands.len ? "" : "HEAD");
    user_pager_begin_output(&log->pager, &log->run);
    reports_print(&log->reports, &log->run, buf_str(&title), true);
    buf_release(&title);
}

static bool tell_history(struct log *log, struct error *error)
{
    const struct arguments *arguments = log->run.arguments;
    struct history history;
    if (!work_tree_enter(error) || !history_start(&history, arguments->operands.items,
                                                  arguments->operands.len, log->project, error))
        return false;
    for (struct commit commit; wants_more(log) && history_next(&history, &commit);)
        tell_commit(log, &commit);
    if (!history_finish(&history))
        return FAIL(error, "cannot read the history%s",
                    repository_is_shallow() ? " of this shallow clone; " DEEPEN_HINT : "");
    if (log->is_document)
        print_document(log);
    return true;
}

/* Without a flag that asks for more, a history has no hunks, whatever config and attributes say. */
static bool asks_for_detail(const struct arguments *arguments)
{
    const struct flag *detail = arguments_find(arguments, OPTION_DETAIL);
    return arguments_has(arguments, OPTION_PATCH) || arguments_find(arguments, OPTION_STAT) ||
           (detail && detail->number != DETAIL_SUMMARY);
}

static int run_log(const struct arguments *arguments, bool brief)
{
    const struct flag *project = arguments_find(arguments, OPTION_PROJECT);
    struct log log = {.project = project ? project->text : NULL};
    struct error error;
    if (!run_open(&log.run, arguments))
        return EXIT_TROUBLE;
    enum format format = run_format(&log.run);
    log.brief = brief && format == FORMAT_TEXT;
    log.is_document = format == FORMAT_JSON || format == FORMAT_MARKDOWN || format == FORMAT_HTML;
    log.run.member_globs =
        (struct globs){arguments->after_dashes.items, arguments->after_dashes.len};
    bool told = tell_history(&log, &error);
    out_flush(&log.run.out);
    user_pager_finish(&log.pager);
    if (!told) {
        complain("%s", error.text);
        log.run.failed = true;
    }
    reports_release(&log.reports);
    return run_close(&log.run);
}

int command_log(const struct arguments *arguments)
{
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
