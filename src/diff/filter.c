/* The one hunk filter: it takes out the lines that are marked as hidden. */
#include "base/alloc.h"
#include "diff/lines.h"

/* A line that a hunk could show. */
struct row {
    struct line line;
    uint32_t next[SIDE_COUNT]; /* the number of the next line of each side, this one included */
    struct str function;       /* for a hunk that starts here */
};

struct filter {
    const struct headings *headings;
    unsigned context;
    struct arena *arena;
    uint32_t next[SIDE_COUNT];
    struct str function;
    VEC(struct row) rows; /* since the last line that had to be left out */
    VEC(struct hunk) hunks;
};

/* What is left of one side of a changed block. */
struct run {
    const struct line *line, *end;
};

static bool is_change(const struct row *row)
{
    return row->line.origin != ' ';
}

/* The definition around the first changed line, if that is known. Else what git would say. */
static struct str name_hunk(const struct filter *filter, const struct row *rows)
{
    const struct row *row = rows;
    while (!is_change(row))
        row++;
    enum side side = line_side(&row->line);
    const struct headings *headings = &filter->headings[side];
    size_t low = 0;
    for (size_t high = headings->len; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (headings->items[middle].line <= row->next[side])
            low = middle + 1;
        else
            high = middle;
    }
    return low ? headings->items[low - 1].name : rows->function;
}

static void add_hunk(struct filter *filter, const struct row *rows, size_t count)
{
    struct hunk hunk = {.function = name_hunk(filter, rows), .line_count = count};
    hunk.lines = arena_array(filter->arena, count, sizeof *hunk.lines);
    for (size_t i = 0; i < count; i++) {
        hunk.lines[i] = rows[i].line;
        hunk.old_count += rows[i].line.origin != '+';
        hunk.new_count += rows[i].line.origin != '-';
    }
    hunk.old_start = rows->next[OLD] - !hunk.old_count;
    hunk.new_start = rows->next[NEW] - !hunk.new_count;
    VEC_PUSH(&filter->hunks, hunk);
}

/* Makes hunks of the rows so far. */
static void flush(struct filter *filter)
{
    const struct row *rows = filter->rows.items;
    size_t count = filter->rows.len, context = filter->context;
    for (size_t first = 0; first < count; first++) {
        if (!is_change(&rows[first]))
            continue;
        size_t last = first;
        for (size_t i = first; i < count && i - last <= 2 * context + 1; i++)
            last = is_change(&rows[i]) ? i : last;
        size_t start = first - min_size(first, context);
        add_hunk(filter, &rows[start], min_size(last + 1 + context, count) - start);
        first = last;
    }
    filter->rows.len = 0;
}

static void pass(struct filter *filter, enum side side, const struct line *line)
{
    filter->next[side]++;
    struct str function = side == OLD ? line_as_function(line_text(line)) : STR_NONE;
    if (function.len)
        filter->function = function;
}

static void add_row(struct filter *filter, struct line line)
{
    VEC_PUSH(&filter->rows,
             (struct row){line, {filter->next[OLD], filter->next[NEW]}, filter->function});
}

/* An unchanged line, given twice, or a hidden pair. */
static void add_context(struct filter *filter, const struct line *old, const struct line *new)
{
    struct line line = *new;
    line.origin = ' ';
    add_row(filter, line);
    pass(filter, OLD, old);
    pass(filter, NEW, new);
}

static bool starts_with(const struct run *run, enum hiding hiding)
{
    return run->line < run->end && run->line->hidden == hiding;
}

/* Any two such lines can stand for each other. */
static bool starts_out_of_focus(const struct run *run)
{
    return starts_with(run, LINE_HIDDEN) && run->line->role != ROLE_CODE &&
           run->line->role != ROLE_MOVED;
}

/* With no line of the other side to stand for it, a hidden line leaves a gap. */
static void skip_line(struct filter *filter, struct run *run)
{
    flush(filter);
    pass(filter, line_side(run->line), run->line);
    run->line++;
}

static void show_lines(struct filter *filter, struct run *run)
{
    for (; starts_with(run, LINE_SHOWN); run->line++) {
        add_row(filter, *run->line);
        pass(filter, line_side(run->line), run->line);
    }
}

static void add_group(struct filter *filter, struct run old, struct run new)
{
    while (old.line < old.end || new.line < new.end) {
        if ((starts_out_of_focus(&old) && starts_out_of_focus(&new)) ||
            (starts_with(&old, LINE_HIDDEN_PAIR) && starts_with(&new, LINE_HIDDEN_PAIR))) {
            add_context(filter, old.line++, new.line++);
        } else if (starts_with(&old, LINE_HIDDEN)) {
            skip_line(filter, &old);
        } else if (starts_with(&new, LINE_HIDDEN)) {
            skip_line(filter, &new);
        } else if (starts_with(&old, LINE_SHOWN) || starts_with(&new, LINE_SHOWN)) {
            show_lines(filter, &old);
            show_lines(filter, &new);
        } else {
            skip_line(filter, old.line < old.end ? &old : &new);
        }
    }
}

static struct run take_group(struct run *run, uint8_t group)
{
    const struct line *first = run->line;
    while (run->line < run->end && run->line->group == group)
        run->line++;
    return (struct run){first, run->line};
}

static void add_block(struct filter *filter, struct run old, struct run new)
{
    while (old.line < old.end || new.line < new.end) {
        bool old_leads = new.line == new.end ||
                         (old.line < old.end && (int8_t)(old.line->group - new.line->group) < 0);
        uint8_t group = old_leads ? old.line->group : new.line->group;
        add_group(filter, take_group(&old, group), take_group(&new, group));
    }
}

static struct run take_run(const struct line **line, const struct line *end, char origin)
{
    struct run run = {*line, *line};
    while (run.end < end && run.end->origin == origin)
        run.end++;
    *line = run.end;
    return run;
}

static void add_original(struct filter *filter, const struct hunk *hunk)
{
    memcpy(filter->next, hunk_walk(hunk).number, sizeof filter->next);
    filter->function = hunk->function;
    for (const struct line *line = hunk->lines, *end = line + hunk->line_count; line < end;) {
        for (; line < end && line->origin == ' '; line++)
            add_context(filter, line, line);
        struct run old = take_run(&line, end, '-');
        add_block(filter, old, take_run(&line, end, '+'));
    }
    flush(filter);
}

struct hunks hunks_without_hidden(struct hunks hunks, unsigned context, struct arena *arena)
{
    struct filter filter = {hunks.headings, .context = context, .arena = arena};
    for (size_t i = 0; i < hunks.len; i++)
        add_original(&filter, &hunks.items[i]);
    struct hunks left = {
        arena_copy_array(arena, filter.hunks.items, filter.hunks.len, sizeof *left.items),
        filter.hunks.len};
    VEC_RELEASE(&filter.rows);
    VEC_RELEASE(&filter.hunks);
    return left;
}
