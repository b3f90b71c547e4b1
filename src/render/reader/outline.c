#include "render/reader/outline.h"

#include "render/git_syntax.h"
#include "render/reader/layout.h"

enum {
    ROWS_WITHOUT_FOLDERS = 40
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
    if (wheel->foldable) {
        const struct totals *totals = &builder->outline.totals;
        buf_puts(&builder->text, "--fold would take out about ");
        label_number(&builder->text, wheel->foldable);
        buf_puts(&builder->text, " of the ");
        label_count(&builder->text, totals->added + totals->deleted, "changed line");
        end_note(builder, ".");
    }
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
    int order = COMPARE(row_at(a)->rank, row_at(b)->rank);
    return order ? order : compare_rows(a, b);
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

bool shows_digests(const struct member_change *change)
{
    const struct member_side *old = &change->old, *new = &change->new;
    if (change->body == BODY_TEXT)
        return false;
    /* --fold leaves a deleted member only its row. */
    if (!new->path.ptr && change->has_view && !change->view.len)
        return false;
    return !member_sides_alike(old, new);
}

static bool has_body(const struct member_change *change, const struct wheel_report *wheel)
{
    if (shows_content(change))
        return true;
    if (change->status != MEMBER_ADDED && change->status != MEMBER_DELETED &&
        change->old.executable != change->new.executable)
        return true;
    /* A bare header would pass a collapsed member off as a mere rename. */
    return change->status != MEMBER_CHANGED && !change->added && !change->deleted &&
           !change->has_view && !wheel->fold_count;
}

static size_t count_long_lines(const struct hunks *hunks)
{
    size_t count = 0;
    for (size_t i = 0; i < hunks->len; i++)
        for (size_t j = 0; j < hunks->items[i].line_count; j++)
            count += hunks->items[i].lines[j].len > LONG_LINE_BYTES;
    return count;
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
    label_number(&builder->text, builder->options->max_added_lines);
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
    bool has_views = lines <= builder->options->max_added_lines;
    for (size_t i = 0; has_views && i < outline->rows.len; i++)
        for (size_t j = 0; j < outline->rows.items[i]->view.len; j++)
            lines += outline->rows.items[i]->view.items[j].line_count;
    if (!outline->rows.len || omit_one_sided(builder, lines))
        return;
    for (size_t i = 0; i < outline->rows.len; i++) {
        const struct member_change *change = outline->rows.items[i];
        if (!change->hidden_by.len && has_body(change, builder->wheel)) {
            VEC_PUSH(&outline->bodies, change);
            long_lines += change->view_label.len ? 0 : count_long_lines(shown_hunks(change));
        }
    }
    VEC_SORT(&outline->bodies, compare_bodies);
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

struct outline outline_of(const struct wheel_report *wheel, const struct render_options *options)
{
    struct builder builder = {{.totals = wheel_totals(wheel)}, wheel, options};
    add_notes(&builder);
    if (options->detail != DETAIL_SUMMARY)
        add_rows(&builder);
    builder.outline.with_folds = wheel->fold_count && options->detail != DETAIL_SUMMARY;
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
