#include "review/table.h"

/* The table. Each is `const struct check check_NAME` in review/NAME.c. */
#define CHECKS(X)   \
    X(structure)    \
    X(identity)     \
    X(dependencies) \
    X(license)      \
    X(maintainers)  \
    X(build)        \
    X(record)       \
    X(startup)      \
    X(commands)     \
    X(top_level)    \
    X(bytecode)     \
    X(archives)     \
    X(vendored)     \
    X(line_endings) \
    X(bidi)         \
    X(native)       \
    X(api)          \
    X(sources)

#define AS_DECLARATION(name) extern const struct check check_##name;
CHECKS(AS_DECLARATION)

#define AS_ADDRESS(name) &check_##name,
static const struct check *const table[] = {CHECKS(AS_ADDRESS)};

/* The first rows, which always run. */
enum {
    ESSENTIAL_CHECKS = 1
};

struct checks {
    size_t count;
    void *states[COUNT_OF(table)];
};

struct checks *checks_start(struct review *review)
{
    struct checks *checks = arena_array(&review->scratch, 1, sizeof *checks);
    checks->count = review->new ? COUNT_OF(table) : ESSENTIAL_CHECKS;
    review_index_members(review);
    for (size_t i = 0; i < checks->count; i++)
        if (table[i]->start)
            checks->states[i] = table[i]->start(review);
    return checks;
}

void checks_inspect(struct checks *checks, struct pair *pair, struct inspection *inspection)
{
    for (size_t i = 0; i < checks->count; i++)
        if (table[i]->inspect)
            table[i]->inspect(checks->states[i], pair, inspection);
}

void checks_ask(struct checks *checks, struct review *review)
{
    for (size_t i = 0; i < checks->count; i++)
        if (table[i]->ask)
            table[i]->ask(checks->states[i], review);
}

void checks_conclude(struct checks *checks, struct review *review)
{
    for (size_t i = 0; i < checks->count; i++)
        if (table[i]->conclude)
            table[i]->conclude(checks->states[i], review);
    wheel_report_sort_findings(review->report);
}
