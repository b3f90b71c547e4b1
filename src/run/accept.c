#include "run/accept.h"

#include <fnmatch.h>

#include "parse/wheel_name.h"

/* An empty pattern matches all. A subject such as "requests[socks]" also matches as it is spelt. */
static bool part_matches(struct str pattern, struct str text)
{
    char *glob = str_dup(pattern), *name = str_dup(text);
    bool matches = !pattern.len || str_eq(pattern, text) ||
                   (strlen(name) == text.len && fnmatch(glob, name, 0) == 0);
    free(glob);
    free(name);
    return matches;
}

static void apply_rules(const struct arguments *source, struct finding *finding, struct str name)
{
    for (size_t i = 0; i < source->flags.len; i++) {
        if (source->flags.items[i].id != OPTION_ACCEPT)
            continue;
        struct str rule = str_from(source->flags.items[i].text), id, glob, subject;
        str_cut(rule, ':', &id, &subject);
        str_cut(subject, ':', &glob, &subject);
        if (!rule.len)
            finding->accepted = false;
        else if (str_is(id, finding_kind(finding->id)->name))
            finding->accepted |=
                part_matches(glob, name) && part_matches(subject, finding->subject);
    }
}

void run_accept(const struct run *run, struct finding *finding, struct str path)
{
    apply_rules(&run->configured, finding, wheel_file_name(path));
    apply_rules(run->arguments, finding, wheel_file_name(path));
}

void run_gate(struct run *run, const struct finding *finding)
{
    /* The words of the option start at LEVEL_NOTICE. */
    const struct flag *fail_on = arguments_find(run->arguments, OPTION_FAIL_ON);
    if (fail_on && !finding->accepted &&
        finding_kind(finding->id)->level >= LEVEL_NOTICE + fail_on->number)
        run->gate_closed = true;
}
