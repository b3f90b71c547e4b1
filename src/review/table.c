#include "review/table.h"

/* What a check needs in order to run. Each asks for more than the one before. */
enum need {
    ANY_SIDE,
    NEW_ARCHIVE, /* a check of content, which is also for nested archives of other kinds */
    NEW_WHEEL,
};

/* The table. Each is `const struct check check_NAME` in review/NAME.c. */
#define CHECKS(X)               \
    X(structure, ANY_SIDE)      \
    X(tests, NEW_ARCHIVE)       \
    X(identity, NEW_WHEEL)      \
    X(dependencies, NEW_WHEEL)  \
    X(license, NEW_WHEEL)       \
    X(maintainers, NEW_WHEEL)   \
    X(build, NEW_WHEEL)         \
    X(record, NEW_WHEEL)        \
    X(startup, NEW_WHEEL)       \
    X(commands, NEW_WHEEL)      \
    X(top_level, NEW_WHEEL)     \
    X(bytecode, NEW_WHEEL)      \
    X(archives, NEW_ARCHIVE)    \
    X(vendored, NEW_WHEEL)      \
    X(line_endings, NEW_WHEEL)  \
    X(bidi, NEW_ARCHIVE)        \
    X(trust_roots, NEW_ARCHIVE) \
    X(catalogues, NEW_ARCHIVE)  \
    X(native, NEW_ARCHIVE)      \
    X(api, NEW_WHEEL)           \
    X(powers, NEW_ARCHIVE)      \
    X(sources, NEW_WHEEL)

#define AS_DECLARATION(name, need) extern const struct check check_##name;
CHECKS(AS_DECLARATION)

#define AS_ROW(name, need) {&check_##name, need},
static const struct {
    const struct check *check;
    enum need need;
} table[] = {CHECKS(AS_ROW)};

struct checks {
    size_t count;
    struct running {
        const struct check *check;
        void *state;
    } items[COUNT_OF(table)];
};

struct checks *checks_start(struct review *review)
{
    struct checks *checks = arena_array(&review->scratch, 1, sizeof *checks);
    enum need met = !review->new                       ? ANY_SIDE
                    : review->report->is_other_archive ? NEW_ARCHIVE
                                                       : NEW_WHEEL;
    review_index_members(review);
    for (size_t i = 0; i < COUNT_OF(table); i++) {
        const struct check *check = table[i].check;
        if (table[i].need <= met)
            checks->items[checks->count++] =
                (struct running){check, check->start ? check->start(review) : NULL};
    }
    return checks;
}

void checks_inspect(struct checks *checks, struct pair *pair, struct inspection *inspection)
{
    for (struct running *it = checks->items; it < checks->items + checks->count; it++)
        if (it->check->inspect)
            it->check->inspect(it->state, pair, inspection);
}

void checks_ask(struct checks *checks, struct review *review)
{
    for (struct running *it = checks->items; it < checks->items + checks->count; it++)
        if (it->check->ask)
            it->check->ask(it->state, review);
}

void checks_conclude(struct checks *checks, struct review *review)
{
    for (struct running *it = checks->items; it < checks->items + checks->count; it++)
        if (it->check->conclude)
            it->check->conclude(it->state, review);
    wheel_report_sort_findings(review->report);
}
