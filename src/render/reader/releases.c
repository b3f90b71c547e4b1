#include "render/reader/releases.h"

#include "base/map.h"
#include "parse/wheel_name.h"

/* Where a wheel stands in a grid. */
struct position {
    struct str python, platform;
};

/* "cp313t", "cp39-abi3" or "py3", and the first name of the platform. */
static struct position position_of(const struct wheel_report *wheel)
{
    struct str tag = wheel_report_side(wheel)->tag, python, abi, rest;
    struct position position;
    str_cut(tag, '-', &python, &rest);
    str_cut(rest, '-', &abi, &rest);
    str_cut(rest, '.', &position.platform, &rest);
    position.python = str_starts(abi, python)       ? abi
                      : str_starts(abi, STR("abi")) ? str_head(tag, python.len + 1 + abi.len)
                                                    : python;
    return position;
}

struct sorter {
    struct releases *releases;
    struct map versions; /* to the last release that has them */
    struct map taken;    /* the positions in each release */
    struct arena arena;
};

static struct str versions_key(struct sorter *sorter, const struct wheel_report *wheel,
                               struct str old, struct str new)
{
    struct str project = project_normalise(wheel_project(wheel), &sorter->arena);
    return arena_printf(&sorter->arena, "%s/%.*s/%.*s", project.ptr, STR_ARG(old), STR_ARG(new));
}

/* False if another wheel has its position there, as one in another folder or commit may. */
static bool join(struct sorter *sorter, const struct wheel_report *wheel, size_t index)
{
    struct position at = position_of(wheel);
    struct str key = arena_printf(&sorter->arena, "%zu/%.*s/%.*s", index, STR_ARG(at.python),
                                  STR_ARG(at.platform));
    if (++*map_put(&sorter->taken, key, 0) > 1)
        return false;
    VEC_PUSH(&sorter->releases->list.items[index].wheels, wheel);
    return true;
}

static void sort_in(struct sorter *sorter, const struct wheel_report *wheel)
{
    struct str old = wheel->old.version, new = wheel->new.version;
    const struct str keys[] = {versions_key(sorter, wheel, old, new),
                               versions_key(sorter, wheel, old, STR_NONE),
                               versions_key(sorter, wheel, STR_NONE, new)};
    bool has_tag = wheel_report_side(wheel)->tag.len > 0;
    const size_t *known = has_tag ? map_get(&sorter->versions, keys[0]) : NULL;
    if (known && join(sorter, wheel, *known))
        return;
    size_t index = sorter->releases->list.len;
    VEC_PUSH(&sorter->releases->list, (struct release){wheel});
    join(sorter, wheel, index);
    for (size_t i = 0; has_tag && i < COUNT_OF(keys); i++)
        *map_put(&sorter->versions, keys[i], index) = index;
}

static void gather_findings(struct release *release)
{
    struct wheel_report all = {0};
    for (size_t i = 0; i < release->wheels.len; i++) {
        const struct wheel_report *wheel = release->wheels.items[i];
        for (size_t j = 0; j < wheel->findings.len; j++) {
            struct finding finding = wheel->findings.items[j];
            if (i && finding.shown_earlier)
                continue;
            finding.shown_earlier = false;
            VEC_PUSH(&all.findings, finding);
        }
    }
    wheel_report_sort_findings(&all);
    release->findings.items = all.findings.items;
    release->findings.len = release->findings.cap = all.findings.len;
}

static int worst_first(const void *a, const void *b)
{
    const struct release *left = a, *right = b;
    int order = COMPARE(worst_level(right->findings.items, right->findings.len),
                        worst_level(left->findings.items, left->findings.len));
    return order ? order : COMPARE(left->lead, right->lead);
}

static void add_up(struct totals *totals, const struct release *release)
{
    for (size_t i = 0; i < release->wheels.len; i++) {
        const struct wheel_report *wheel = wheel_as_shown(release->wheels.items[i]);
        for (size_t j = 0; j < wheel->member_count; j++)
            if (!i || !wheel->members[j].shown_earlier)
                totals_add(totals, &wheel->members[j]);
    }
}

static size_t number_of(const struct report *report, const struct wheel_report *wheel)
{
    return (size_t)(wheel - report->wheels) + 1;
}

static void add_label(struct table *table, enum cell_kind kind, struct buf *label)
{
    table_add(table, kind, buf_str(label), 0);
    label->len = 0;
}

/* `status` stands for the number of members, where that would mislead. */
static void add_totals(struct table *table, struct totals totals, const char *status,
                       struct buf *label)
{
    if (status)
        buf_puts(label, status);
    else
        buf_add_u64(label, totals.all.members);
    add_label(table, CELL_NUMBER, label);
    label_lines(label, totals.all);
    add_label(table, CELL_NUMBER, label);
    buf_add_u64(label, totals.roles[ROLE_CODE]);
    add_label(table, CELL_NUMBER, label);
}

static void add_release(struct table *table, const struct report *report,
                        const struct release *release, struct buf *label)
{
    struct totals totals = release->totals;
    const struct wheel_report *lead = release->lead;
    table_add(table, CELL_NAME, wheel_project(lead), number_of(report, lead));
    table_add(table, CELL_NAME, side_version(&lead->old), 0);
    table_add(table, CELL_NAME, side_version(&lead->new), 0);
    bool by_status =
        lead->status == WHEEL_UNREADABLE || (!totals.all.members && lead->status != WHEEL_CHANGED);
    add_totals(table, totals, by_status ? wheel_status_name(lead->status) : NULL, label);
    const struct finding *findings = release->findings.items;
    size_t count = release->findings.len;
    label_levels(label, findings, count);
    add_label(table, worst_level(findings, count) == LEVEL_WARNING ? CELL_WARNING : CELL_WORDS,
              label);
}

static struct table table_of(const struct releases *releases, const struct report *report)
{
    static const struct cell headings[] = {
        {CELL_WORDS, STR_INIT("Project")}, {CELL_WORDS, STR_INIT("Old")},
        {CELL_WORDS, STR_INIT("New")},     {CELL_NUMBER, STR_INIT("Members")},
        {CELL_NUMBER, STR_INIT("Lines")},  {CELL_NUMBER, STR_INIT("Code")},
        {CELL_WORDS, STR_INIT("Findings")}};
    struct table table = {COUNT_OF(headings)};
    for (size_t i = 0; i < table.columns; i++)
        VEC_PUSH(&table.cells, headings[i]);
    struct buf label = {0};
    struct totals sum = {0};
    VEC(struct finding) findings = {0};
    for (size_t i = 0; i < releases->list.len; i++) {
        const struct release *release = &releases->list.items[i];
        add_release(&table, report, release, &label);
        add_up(&sum, release);
        for (size_t j = 0; j < release->findings.len; j++)
            VEC_PUSH(&findings, release->findings.items[j]);
    }
    if (releases->list.len > 1) {
        for (size_t i = 0; i < 3; i++)
            table_add(&table, CELL_WORDS, str_from(i ? "" : "Total"), 0);
        add_totals(&table, sum, NULL, &label);
        label_levels(&label, findings.items, findings.len);
        add_label(&table, CELL_WORDS, &label);
    }
    VEC_RELEASE(&findings);
    buf_release(&label);
    return table;
}

/* The headings along one side of a grid. */
struct axis {
    VEC(struct str) names;
    struct map places;
};

/* "cp39" goes before "cp310". */
static int compare_names(const void *left, const void *right)
{
    struct str a = *(const struct str *)left, b = *(const struct str *)right;
    size_t same = 0, digits[2] = {0, 0};
    while (same < min_size(a.len, b.len) && a.ptr[same] == b.ptr[same])
        same++;
    while (same + digits[0] < a.len && ascii_is_digit(a.ptr[same + digits[0]]))
        digits[0]++;
    while (same + digits[1] < b.len && ascii_is_digit(b.ptr[same + digits[1]]))
        digits[1]++;
    bool in_number = (digits[0] && digits[1]) || (same && ascii_is_digit(a.ptr[same - 1]));
    return in_number && digits[0] != digits[1] ? COMPARE(digits[0], digits[1]) : str_cmp(a, b);
}

static struct axis axis_of(const struct release *release, bool of_pythons)
{
    struct axis axis = {0};
    for (size_t i = 0; i < release->wheels.len; i++) {
        struct position at = position_of(release->wheels.items[i]);
        struct str name = of_pythons ? at.python : at.platform;
        if (*map_put(&axis.places, name, i) == i)
            VEC_PUSH(&axis.names, name);
    }
    VEC_SORT(&axis.names, compare_names);
    for (size_t i = 0; i < axis.names.len; i++)
        *map_get(&axis.places, axis.names.items[i]) = i + 1;
    return axis;
}

static struct table grid_of(const struct release *release, const struct report *report)
{
    struct axis pythons = axis_of(release, true), platforms = axis_of(release, false);
    struct table grid = {pythons.names.len + 1};
    struct str corner = arena_printf(&grid.arena, "%.*s, %zu wheels",
                                     STR_ARG(wheel_project(release->lead)), release->wheels.len);
    for (size_t row = 0; row <= platforms.names.len; row++) {
        table_add(&grid, CELL_NAME, row ? platforms.names.items[row - 1] : corner, 0);
        for (size_t i = 0; i < pythons.names.len; i++)
            table_add(&grid, row ? CELL_WORDS : CELL_NAME, row ? STR("-") : pythons.names.items[i],
                      0);
    }
    for (size_t i = 0; i < release->wheels.len; i++) {
        const struct wheel_report *wheel = release->wheels.items[i];
        struct position at = position_of(wheel);
        bool warns = worst_level(wheel->findings.items, wheel->findings.len) == LEVEL_WARNING;
        grid.cells.items[*map_get(&platforms.places, at.platform) * grid.columns +
                         *map_get(&pythons.places, at.python)] = (struct cell){
            warns ? CELL_WARNING : CELL_WORDS,
            str_from(warns ? level_name(LEVEL_WARNING) : wheel_status_name(wheel->status)),
            number_of(report, wheel)};
    }
    VEC_RELEASE(&pythons.names);
    VEC_RELEASE(&platforms.names);
    map_release(&pythons.places);
    map_release(&platforms.places);
    return grid;
}

struct releases releases_of(const struct report *report)
{
    struct releases releases = {0};
    struct sorter sorter = {&releases};
    const struct wheel_report *wheels = report->wheels;
    for (int sides = 2; sides > 0; sides--)
        for (size_t i = 0; i < report->wheel_count; i++)
            if (wheels[i].old.present + wheels[i].new.present == sides)
                sort_in(&sorter, &wheels[i]);
    for (size_t i = 0; i < releases.list.len; i++) {
        struct release *release = &releases.list.items[i];
        gather_findings(release);
        add_up(&release->totals, release);
        if (release->wheels.len > 1)
            release->grid = grid_of(release, report);
    }
    VEC_SORT(&releases.list, worst_first);
    if (report->wheel_count)
        releases.table = table_of(&releases, report);
    map_release(&sorter.versions);
    map_release(&sorter.taken);
    arena_release(&sorter.arena);
    return releases;
}

void releases_release(struct releases *releases)
{
    for (size_t i = 0; i < releases->list.len; i++) {
        VEC_RELEASE(&releases->list.items[i].wheels);
        VEC_RELEASE(&releases->list.items[i].findings);
        table_release(&releases->list.items[i].grid);
    }
    VEC_RELEASE(&releases->list);
    table_release(&releases->table);
}
