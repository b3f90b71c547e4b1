#include "report/report.h"

#include "base/buf.h"

static void own(struct arena *arena, struct str *text)
{
    if (text->ptr)
        *text = arena_str(arena, *text);
}

void member_change_remark(struct member_change *change, struct arena *arena, const char *format,
                          ...)
{
    struct buf note = {0};
    buf_add(&note, change->note);
    buf_puts(&note, note.len ? "; " : "");
    va_list args;
    va_start(args, format);
    buf_vprintf(&note, format, args);
    va_end(args);
    change->note = arena_str(arena, buf_str(&note));
    buf_release(&note);
}

void wheel_report_add_finding(struct wheel_report *report, struct finding finding)
{
    struct str *texts[] = {&finding.member,  &finding.subject, &finding.old,  &finding.new,
                           &finding.message, &finding.group,   &finding.label};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        own(&report->arena, texts[i]);
    VEC_PUSH(&report->findings, finding);
}

void wheel_report_sort_findings(struct wheel_report *report)
{
    /* A counting sort, because it is stable. */
    size_t next[FINDING_COUNT + 1] = {0};
    size_t count = report->findings.len;
    for (size_t i = 0; i < count; i++)
        next[report->findings.items[i].id + 1]++;
    for (size_t id = 1; id < FINDING_COUNT; id++)
        next[id] += next[id - 1];
    struct finding *sorted = xcalloc(count, sizeof *sorted);
    for (size_t i = 0; i < count; i++)
        sorted[next[report->findings.items[i].id]++] = report->findings.items[i];
    free(report->findings.items);
    report->findings.items = sorted;
    report->findings.cap = count;
}

void wheel_report_add_note(struct wheel_report *report, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    VEC_PUSH(&report->notes, arena_str(&report->arena, buf_str(&text)));
    buf_release(&text);
}

/* NOLINTNEXTLINE(misc-no-recursion): a comparison with a sibling has none of its own */
void wheel_report_release(struct wheel_report *report)
{
    if (report->against_sibling)
        wheel_report_release(report->against_sibling);
    free(report->against_sibling);
    VEC_RELEASE(&report->findings);
    VEC_RELEASE(&report->notes);
    VEC_RELEASE(&report->sources);
    arena_release(&report->arena);
    *report = (struct wheel_report){0};
}
