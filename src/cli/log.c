/* git whl log: the history of the wheels, across their file names. */
#include "cli/commands.h"
#include "cli/commits/batch.h"
#include "cli/complain.h"
#include "git/history.h"
#include "git/span.h"
#include "git/work_tree.h"
#include "parse/wheel_name.h"
#include "render/escape.h"

struct log {
    struct session session;
    struct screen screen;
    const char *project; /* or NULL */
    bool brief;          /* in text, a wheel gets its title, totals and findings */
    bool is_document;    /* the wheels of all commits are printed together, at the end */
    struct batch batch;
    uint64_t shown; /* commits */
};

static bool is_of_project(const struct git_file *file, const char *project)
{
    struct wheel_name name;
    if (!wheel_name_parse(file->path, &name)) {
        name.project = str_basename(file->path);
        str_eat_end(&name.project, STR(".whl"));
    }
    return file->mode && project_compare(name.project, str_from(project)) == 0;
}

static void keep_project(struct wheel_changes *changes, const char *project)
{
    size_t kept = 0;
    for (size_t i = 0; i < changes->list.len; i++) {
        struct wheel_change change = changes->list.items[i];
        if (is_of_project(&change.old, project) || is_of_project(&change.new, project))
            changes->list.items[kept++] = change;
    }
    changes->list.len = kept;
}

/* What a merge takes from a branch is told at that branch's commits. */
static bool list_changes(struct span_changes *changes, const struct commit *commit,
                         struct error *error)
{
    struct str first_parent, others;
    bool is_merge = str_cut(commit->parents, ' ', &first_parent, &others);
    char *parent = first_parent.len ? str_dup(first_parent) : NULL;
    struct span span = {.old = parent, .new = commit->id.ptr};
    bool listed = span_changes_list(changes, &span, error) &&
                  (!is_merge || span_changes_of_merge(changes, &span, error));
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
    const struct render_options *options = &log->batch.options.items[0];
    const char *color = options->color ? options->colors[COLOR_COMMIT] : "";
    struct buf *out = &log->session.out.buf;
    buf_printf(out, "%s%scommit %s%s\n", log->shown ? "\n" : "", color, commit->id.ptr,
               *color ? "\033[m" : "");
    add_line(out, "Author: ", commit->author);
    add_line(out, "Date:   ", commit->date);
    add_line(out, "\n    ", commit->subject);
    buf_putc(out, '\n');
}

static void print_commit(struct log *log, const struct commit *commit)
{
    struct batch *batch = &log->batch;
    struct out *out = &log->session.out;
    screen_begin_output(&log->screen);
    print_header(log, commit);
    if (!log->brief)
        batch_print(batch, &log->session, STR_NONE, batch->wheels.len > 1);
    for (size_t i = 0; log->brief && i < batch->wheels.len; i++) {
        buf_puts(&out->buf, i ? "\n" : "");
        render_text_brief(out, &batch->wheels.items[i], &batch->options.items[i]);
    }
    out_flush(out);
    batch_release(batch);
}

static void add_notes(struct log *log, const struct commit *commit, size_t first)
{
    bool cut_off = !commit->parents.len && commit_is_cut_off(commit->id.ptr);
    for (size_t i = first; i < log->batch.wheels.len; i++) {
        struct wheel_report *wheel = &log->batch.wheels.items[i];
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
    struct span_changes changes;
    struct error error;
    if (!list_changes(&changes, commit, &error)) {
        complain("commit %s: %s", commit->id.ptr, error.text);
        log->session.failed = true;
    }
    if (log->project)
        keep_project(&changes.paired, log->project);
    size_t first = log->batch.wheels.len;
    batch_compare(&log->batch, &log->screen, &changes.paired);
    span_changes_release(&changes);
    if (log->batch.wheels.len == first)
        return;
    add_notes(log, commit, first);
    if (!log->is_document)
        print_commit(log, commit);
    log->shown++;
}

/* When the reader has gone, only a gate that is still open is a reason to go on. */
static bool wants_more(const struct log *log)
{
    const struct arguments *arguments = log->session.arguments;
    const struct flag *most = arguments_find(arguments, OPTION_MAX_COUNT);
    bool is_gate =
        arguments_has(arguments, OPTION_EXIT_CODE) || arguments_find(arguments, OPTION_FAIL_ON);
    return (!most || log->shown < most->number) &&
           (screen_has_reader(&log->screen) || (is_gate && !log->session.gate_closed));
}

static void print_document(struct log *log)
{
    const struct arguments *arguments = log->session.arguments;
    struct buf title = {0};
    buf_printf(&title, "the history of %s%s", log->project ? log->project : "",
               log->project ? " in " : "");
    for (size_t i = 0; i < arguments->operands.len; i++)
        buf_printf(&title, "%s%s", i ? " " : "", arguments->operands.items[i]);
    buf_puts(&title, arguments->operands.len ? "" : "HEAD");
    screen_begin_output(&log->screen);
    batch_print(&log->batch, &log->session, buf_str(&title), true);
    buf_release(&title);
}

static bool tell_history(struct log *log, struct error *error)
{
    const struct arguments *arguments = log->session.arguments;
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
    if (!session_open(&log.session, arguments))
        return EXIT_TROUBLE;
    enum format format = session_format(&log.session);
    log.brief = brief && format == FORMAT_TEXT;
    log.is_document = format == FORMAT_JSON || format == FORMAT_MARKDOWN || format == FORMAT_HTML;
    log.session.member_globs =
        (struct globs){arguments->after_dashes.items, arguments->after_dashes.len};
    screen_open(&log.screen, &log.session);
    bool told = tell_history(&log, &error);
    screen_close(&log.screen);
    if (!told) {
        complain("%s", error.text);
        log.session.failed = true;
    }
    batch_release(&log.batch);
    return session_close(&log.session);
}

int command_log(const struct arguments *arguments)
{
    if (asks_for_detail(arguments))
        return run_log(arguments, false);
    struct arguments briefly = {.operands = arguments->operands,
                                .after_dashes = arguments->after_dashes};
    for (size_t i = 0; i < arguments->flags.len; i++)
        VEC_PUSH(&briefly.flags, arguments->flags.items[i]);
    VEC_PUSH(&briefly.flags, (struct flag){OPTION_DETAIL, "summary", DETAIL_SUMMARY});
    int status = run_log(&briefly, true);
    VEC_RELEASE(&briefly.flags);
    return status;
}
