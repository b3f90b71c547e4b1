/* run_judge: from a comparison to the exit code. */
#include "run/accept.h"
#include "run/complain.h"

/* A patch and numstat have no place for what their reader must still be told. */
static void warn_beside_output(const struct wheel_report *report)
{
    for (size_t i = 0; i < report->findings.len; i++) {
        const struct finding *finding = &report->findings.items[i];
        const struct finding_kind *kind = finding_kind(finding->id);
        if (kind->level == LEVEL_WARNING)
            complain("warning: %.*s: %s: %.*s%s", STR_ARG(wheel_report_side(report)->path),
                     kind->title, STR_ARG(finding->message),
                     finding->accepted ? " (accepted)" : "");
    }
}

/* Member globs narrow the question, as a pathspec narrows git's. */
static bool members_differ(const struct wheel_report *report)
{
    for (size_t i = 0; i < report->member_count; i++)
        if (!report->members[i].filtered)
            return true;
    return !report->member_count && report->status != WHEEL_IDENTICAL &&
           report->status != WHEEL_REPACKED;
}

void run_judge(struct run *run, const struct wheel_report *report)
{
    enum format format = run_format(run);
    if (format == FORMAT_PATCH || format == FORMAT_NUMSTAT)
        warn_beside_output(report);
    /* Not for the old side: the commit that mends a wheel must be able to pass. */
    if (report->new.problem.len)
        run->failed = true;
    if (arguments_has(run->arguments, OPTION_EXIT_CODE) && members_differ(report))
        run->gate_closed = true;
    for (size_t i = 0; i < report->findings.len; i++)
        run_gate(run, &report->findings.items[i]);
}
