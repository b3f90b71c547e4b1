#include "render/reader/outline.h"

#include "diff/lines.h"
#include "render/git_syntax.h"
#include "render/reader/layout.h"

enum {
    ROWS_WITHOUT_FOLDERS = 40,
    LINES_OF_A_LONG_DIFF = 1000,
};

struct builder {
    struct outline outline;
    const struct wheel_report *wheel;
    const struct render_options *options;
    struct buf text; /* the sentence at hand */
};

static struct str take_sentence(struct builder *builder)
{
    struct str sentence = arena_str(&builder->outline.arena, buf_str(&builder->text));
    builder->text.len = 0;
    return sentence;
}

static void end_note(struct builder *builder, const char *ending)
{
    buf_puts(&builder->text, ending);
    VEC_PUSH(&builder->outline.notes, take_sentence(builder));
}

static void end_omission(struct builder *builder, const char *ending)
{
    buf_puts(&builder->text, ending);
    VEC_PUSH(&builder->outline.omissions, take_sentence(builder));
    builder->outline.names_options = true;
}

/* Why a side is unreadable is a finding, and so is not said here. */
static void add_notes(struct builder *builder)
{
    const struct wheel_report *wheel = builder->wheel;
    if (wheel->status == WHEEL_REPACKED)
        end_note(builder, "The archive's bytes differ, but its members are the same.");
    if (wheel->old.present && wheel->new.present &&
        wheel->old.executable != wheel->new.executable) {
        buf_printf(&builder->text, "The mode of the wheel itself changed: %s → %s",
                   git_mode(wheel->old.executable), git_mode(wheel->new.executable));
        end_note(builder, ".");
    }
    for (size_t i = 0; i < wheel->notes.len; i++)
        VEC_PUSH(&builder->outline.notes, wheel->notes.items[i]);
}

static const struct member_change *row_at(const void *item)
{
    return *(const struct member_change *const *)item;
}

/* What several platforms share comes before what is particular to one. */
static int compare_rows(const void *a, const void *b)
{
    const struct member_change *left = row_at(a), *right = row_at(b);
    int order = COMPARE(right->shared_by.len, left->shared_by.len);
    if (!order)
        order = str_cmp(left->shared_by, right->shared_by);
    return order ? order : COMPARE(left, right);
}

static int compare_bodies(const void *a, const void *b)
{
    const struct shown_body *left = a, *right = b;
    int order = COMPARE(left->change->rank, right->change->rank);
    return order ? order : compare_rows(&left->change, &right->change);
}

static void omit_members(struct builder *builder, size_t count, const char *reason)
{
    if (!count)
        return;
    buf_puts(&builder->text, "Not listed: ");
    label_count(&builder->text, count, "member");
    end_omission(builder, reason);
}

static void add_sections(struct builder *builder, bool in_matrix)
{
    struct outline *outline = &builder->outline;
    for (size_t first = 0, end; first < outline->rows.len; first = end) {
        struct str platforms = outline->rows.items[first]->shared_by;
        for (end = first; end < outline->rows.len; end++)
            if (!str_eq(outline->rows.items[end]->shared_by, platforms))
                break;
        if (in_matrix)
            buf_puts(&builder->text, platforms.len ? "Shared by " : "Only in this wheel");
        buf_add(&builder->text, platforms);
        VEC_PUSH(&outline->sections, (struct section){take_sentence(builder), first, end - first});
    }
}

static void add_rows(struct builder *builder)
{
    struct outline *outline = &builder->outline;
    size_t filtered = 0, repeated = 0;
    bool in_matrix = false;
    for (size_t i = 0; i < builder->wheel->member_count; i++) {
        const struct member_change *change = &builder->wheel->members[i];
        in_matrix |= change->shared_by.len > 0;
        if (change->filtered)
            filtered++;
        else if (change->shown_earlier)
            repeated++;
        else
            VEC_PUSH(&outline->rows, change);
    }
    if (in_matrix)
        VEC_SORT(&outline->rows, compare_rows);
    add_sections(builder, in_matrix);
    if (outline->rows.len > ROWS_WITHOUT_FOLDERS)
        outline_add_folders(outline);
    omit_members(builder, filtered, " outside the member globs; leave the globs out to see all.");
    omit_members(builder, repeated, " with the same change as in an earlier wheel above.");
}

/* Whether git's file header says something that is true of the whole change. */
static bool header_tells(const struct member_change *change, const struct wheel_report *wheel)
{
    if (change->status != MEMBER_ADDED && change->status != MEMBER_DELETED &&
        change->old.executable != change->new.executable)
        return true;
    /* A bare header would pass a collapsed member off as a mere rename. */
    return change->status != MEMBER_CHANGED && !change->added && !change->deleted &&
           !wheel->fold_count;
}

static void add_body(struct builder *builder, const struct member_change *change)
{
    /* --fold leaves a deleted member only its row. */
    if (change->hidden_by.len || (builder->wheel->is_folded && change->status == MEMBER_DELETED))
        return;
    struct shown_body body = {
        .change = change,
        .with_digests =
            change->body.kind != BODY_TEXT && !member_sides_alike(&change->old, &change->new),
        .hunks = change->body.hunks,
    };
    if (change->folded || change->explained)
        body.hunks =
            hunks_without_hidden(body.hunks, change->body.context, &builder->outline.arena);
    /* The row above is no heading. */
    for (size_t i = 0; change->explained && i < body.hunks.len; i++)
        body.hunks.items[i].function = STR_NONE;
    if (shows_content(&body) || header_tells(change, builder->wheel))
        VEC_PUSH(&builder->outline.bodies, body);
}

/* A view's lines are never shortened, since no other format has them. */
static size_t count_long_lines(const struct shown_body *body)
{
    size_t count = 0;
    for (size_t i = 0; !body->change->body.label.len && i < body->hunks.len; i++)
        for (size_t j = 0; j < body->hunks.items[i].line_count; j++)
            count += body->hunks.items[i].lines[j].len > LONG_LINE_BYTES;
    return count;
}

static size_t count_view_lines(const struct body *body)
{
    size_t count = 0;
    for (size_t i = 0; body->label.len && i < body->hunks.len; i++)
        count += body->hunks.items[i].line_count;
    return count;
}

static void hint_at_folding(struct builder *builder, size_t lines)
{
    const struct wheel_report *wheel = builder->wheel;
    if (wheel->is_folded || !wheel->old.present || wheel->old.problem.len ||
        lines < LINES_OF_A_LONG_DIFF)
        return;
    end_note(builder, "This diff is long; --fold shows each repeated edit once.");
    builder->outline.names_options = true;
}

/* Says why a wheel with only one readable side gets no hunks, if so. */
static bool omit_one_sided(struct builder *builder, uint64_t lines)
{
    const struct wheel_report *wheel = builder->wheel;
    if (!wheel->new.present || wheel->new.problem.len) {
        buf_puts(&builder->text, "Not shown: ");
        label_count(&builder->text, lines, "deleted line");
        end_omission(builder, "; --format=patch prints them.");
        return true;
    }
    if ((wheel->old.present && !wheel->old.problem.len) ||
        lines <= builder->options->max_added_lines)
        return false;
    buf_puts(&builder->text, "Not shown: ");
    label_count(&builder->text, lines, "added line");
    buf_puts(&builder->text, ", more than whl.maxAddedLines (");
    buf_add_grouped(&builder->text, builder->options->max_added_lines);
    end_omission(builder, "); --detail=full or a member glob shows them.");
    return true;
}

static void add_bodies(struct builder *builder)
{
    struct outline *outline = &builder->outline;
    size_t hidden = 0, long_lines = 0, lines = 0;
    for (size_t i = 0; i < outline->rows.len; i++) {
        const struct member_change *change = outline->rows.items[i];
        hidden += change->hidden_by.len > 0;
        lines += change->hidden_by.len ? 0 : change->added + change->deleted;
    }
    if (hidden) {
        buf_puts(&builder->text, "Not shown: the hunks of ");
        label_count(&builder->text, hidden, "member");
        end_omission(builder, " marked \"hidden by\"; --exclude= clears the setting.");
    }
    /* Text that only a view has counts too. Past the limit such views are not made at all. */
    size_t own_lines = lines;
    for (size_t i = 0; own_lines <= builder->options->max_added_lines && i < outline->rows.len; i++)
        lines += count_view_lines(&outline->rows.items[i]->body);
    if (!outline->rows.len || omit_one_sided(builder, lines))
        return;
    hint_at_folding(builder, own_lines);
    for (size_t i = 0; i < outline->rows.len; i++)
        add_body(builder, outline->rows.items[i]);
    VEC_SORT(&outline->bodies, compare_bodies);
    for (size_t i = 0; i < outline->bodies.len; i++)
        long_lines += count_long_lines(&outline->bodies.items[i]);
    if (long_lines) {
        buf_puts(&builder->text, "Shortened: ");
        label_count(&builder->text, long_lines, "long line");
        end_omission(builder, "; --format=patch prints every byte.");
    }
}

static void omit_by_detail(struct builder *builder, const char *what)
{
    const char *setting = builder->options->detail_setting;
    buf_printf(&builder->text, "Not shown: %s", what);
    if (setting)
        buf_printf(&builder->text, " (%s)", setting);
    end_omission(builder, "; --detail=full shows them.");
}

struct keep render_needs(const struct render_options *options)
{
    bool full = options->detail == DETAIL_FULL;
    switch (options->format) {
    case FORMAT_NUMSTAT:
        return (struct keep){0};
    case FORMAT_PATCH:
        return (struct keep){
            .hunks = true, .bytes = true, .deleted_wheel = true, .added_lines = UINT64_MAX};
    case FORMAT_JSON:
        return (struct keep){.hunks = full,
                             .views = full,
                             .digests = true,
                             .roles = true,
                             .deleted_wheel = true,
                             .added_lines = UINT64_MAX};
    default:
        return (struct keep){.hunks = full,
                             .views = full,
                             .roles = options->format == FORMAT_HTML,
                             .added_lines = options->max_added_lines};
    }
}

struct outline outline_of(const struct wheel_report *wheel, const struct render_options *options)
{
    struct builder builder = {{.totals = wheel_totals(wheel)}, wheel, options};
    add_notes(&builder);
    if (options->detail != DETAIL_SUMMARY)
        add_rows(&builder);
    builder.outline.with_folds = wheel->fold_count && options->detail != DETAIL_SUMMARY;
    builder.outline.names_options |= wheel->fold_count > 0;
    if (options->detail == DETAIL_FULL)
        add_bodies(&builder);
    else if (wheel->member_count)
        omit_by_detail(&builder,
                       options->detail == DETAIL_STAT ? "hunks" : "the member list and hunks");
    buf_release(&builder.text);
    return builder.outline;
}

void outline_release(struct outline *outline)
{
    VEC_RELEASE(&outline->notes);
    VEC_RELEASE(&outline->folders);
    VEC_RELEASE(&outline->rows);
    VEC_RELEASE(&outline->sections);
    VEC_RELEASE(&outline->omissions);
    VEC_RELEASE(&outline->bodies);
    arena_release(&outline->arena);
}
