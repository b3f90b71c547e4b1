#include "compare/fold/view.h"

enum {
    MAX_FUNCTION_BYTES = 80 /* as in git */
};

/* A line that a hunk could show. */
struct row {
    struct line line;
    uint32_t next[2];    /* the number of the next line of each side, this one included */
    struct str function; /* for a hunk that starts here */
};

struct builder {
    const struct survey *survey;
    unsigned context;
    struct arena *arena;
    uint32_t next[2];
    struct str function;
    VEC(struct row) rows; /* since the last line that had to be left out */
    VEC(struct hunk) hunks;
};

static bool is_shown(const struct row *row)
{
    return row->line.origin != ' ';
}

static void add_hunk(struct builder *builder, const struct row *rows, size_t count)
{
    struct hunk hunk = {.function = rows->function, .line_count = count};
    hunk.lines = arena_array(builder->arena, count, sizeof *hunk.lines);
    for (size_t i = 0; i < count; i++) {
        hunk.lines[i] = rows[i].line;
        hunk.old_count += rows[i].line.origin != '+';
        hunk.new_count += rows[i].line.origin != '-';
    }
    hunk.old_start = rows->next[OLD] - !hunk.old_count;
    hunk.new_start = rows->next[NEW] - !hunk.new_count;
    VEC_PUSH(&builder->hunks, hunk);
}

/* Makes hunks of the rows so far. */
static void flush(struct builder *builder)
{
    const struct row *rows = builder->rows.items;
    size_t count = builder->rows.len, context = builder->context;
    for (size_t first = 0; first < count; first++) {
        if (!is_shown(&rows[first]))
            continue;
        size_t last = first;
        for (size_t i = first; i < count && i - last <= 2 * context + 1; i++)
            last = is_shown(&rows[i]) ? i : last;
        size_t start = first - min_size(first, context);
        add_hunk(builder, &rows[start], min_size(last + 1 + context, count) - start);
        first = last;
    }
    builder->rows.len = 0;
}

/* Passes a line of one side. Git names a hunk after the last old line that starts with a word. */
static void pass(struct builder *builder, enum side side, const struct line *line)
{
    builder->next[side]++;
    if (side == OLD && line->len &&
        (ascii_is_alpha(*line->ptr) || *line->ptr == '_' || *line->ptr == '$'))
        builder->function = str_trim(str_head(line_text(line), MAX_FUNCTION_BYTES));
}

static void add_row(struct builder *builder, struct line line)
{
    VEC_PUSH(&builder->rows,
             (struct row){line, {builder->next[OLD], builder->next[NEW]}, builder->function});
}

/* An unchanged line, given twice, or a folded pair. */
static void add_context(struct builder *builder, const struct line *old, const struct line *new)
{
    struct line line = *new;
    line.folded = line.origin != ' ';
    line.origin = ' ';
    add_row(builder, line);
    pass(builder, OLD, old);
    pass(builder, NEW, new);
}

static const struct changed_line *head_of(const struct builder *builder, const struct range rest[2],
                                          enum side side)
{
    return range_len(rest[side]) ? &builder->survey->lines[side].items[rest[side].first] : NULL;
}

/* Leaves out the leading folded lines that have no partner here. Says whether there were any. */
static bool skip_lone_lines(struct builder *builder, struct range rest[2], enum side side)
{
    uint32_t first = rest[side].first;
    for (const struct changed_line *head; (head = head_of(builder, rest, side)) && head->folded;) {
        if (head->partner >= rest[!side].first && head->partner < rest[!side].end)
            break;
        flush(builder);
        pass(builder, side, head->line);
        rest[side].first++;
    }
    return rest[side].first != first;
}

static bool show_lines(struct builder *builder, struct range rest[2], enum side side)
{
    uint32_t first = rest[side].first;
    for (const struct changed_line *head; (head = head_of(builder, rest, side)) && !head->folded;) {
        add_row(builder, *head->line);
        pass(builder, side, head->line);
        rest[side].first++;
    }
    return rest[side].first != first;
}

static void add_stretch(struct builder *builder, const struct range lines[2])
{
    struct range rest[2] = {lines[OLD], lines[NEW]};
    while (range_len(rest[OLD]) || range_len(rest[NEW])) {
        bool moved = skip_lone_lines(builder, rest, OLD);
        moved |= skip_lone_lines(builder, rest, NEW);
        moved |= show_lines(builder, rest, OLD);
        moved |= show_lines(builder, rest, NEW);
        if (moved)
            continue;
        /* Both wait for a partner, and pairs keep their order: so these two are a pair. */
        add_context(builder, builder->survey->lines[OLD].items[rest[OLD].first++].line,
                    builder->survey->lines[NEW].items[rest[NEW].first++].line);
    }
}

static void add_original(struct builder *builder, const struct hunk *hunk, struct range lines[2])
{
    builder->next[OLD] = hunk_first_number(hunk, OLD);
    builder->next[NEW] = hunk_first_number(hunk, NEW);
    builder->function = hunk->function;
    for (size_t i = 0; i < hunk->line_count;) {
        if (hunk->lines[i].origin == ' ') {
            add_context(builder, &hunk->lines[i], &hunk->lines[i]);
            i++;
        } else {
            survey_next_stretch(builder->survey, lines);
            add_stretch(builder, lines);
            i += range_len(lines[OLD]) + range_len(lines[NEW]);
        }
    }
    flush(builder);
}

struct hunks view_without_folded(const struct survey *survey, unsigned context, struct arena *arena)
{
    struct builder builder = {.survey = survey, .context = context, .arena = arena};
    struct range lines[2] = {0};
    for (size_t i = 0; i < survey->change->hunks.len; i++)
        add_original(&builder, &survey->change->hunks.items[i], lines);
    struct hunks view = {
        arena_copy_array(arena, builder.hunks.items, builder.hunks.len, sizeof *view.items),
        builder.hunks.len};
    VEC_RELEASE(&builder.rows);
    VEC_RELEASE(&builder.hunks);
    return view;
}
