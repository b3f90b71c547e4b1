/* git whl doctor. */
#include "git/repo/ask.h"
#include "git/repo/work_tree.h"
#include "setup/examine.h"
#include "setup/setup.h"

void diagnose(struct diagnosis *diagnosis, enum symptom symptom, const char *fix,
              const char *format, ...)
{
    static const char *const labels[] = {"ok", "note", "problem"};
    struct buf message = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&message, format, args);
    va_end(args);
    say("%-9s%s", labels[symptom], buf_cstr(&message));
    if (fix)
        say("%-9sfix: %s", "", fix);
    diagnosis->problems += symptom == SYMPTOM_PROBLEM;
    buf_release(&message);
}

static void examine_repository(struct diagnosis *diagnosis)
{
    struct error error;
    bool has_work_tree;
    if (!repository_find(&has_work_tree, &error))
        diagnose(diagnosis, SYMPTOM_NOTE, NULL, "no wheels were checked: %s", error.text);
    else if (!work_tree_enter(&error))
        diagnose(diagnosis, SYMPTOM_PROBLEM, NULL, "%s", error.text);
    else
        examine_wheels(diagnosis, has_work_tree);
}

bool setup_doctor(size_t *problems, struct error *error)
{
    if (git_run(GIT_ARGS("config", "--list"), NULL, error) != 0)
        return false;
    struct diagnosis diagnosis = {0};
    examine_config(&diagnosis);
    examine_repository(&diagnosis);
    *problems = diagnosis.problems;
    if (*problems)
        say("%zu problem%s found", *problems, plural(*problems));
    else
        say("No problems found");
    return true;
}
