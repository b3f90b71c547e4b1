/* What a reader is shown of the members below their rows, and in which order. */
#include "archive/place.h"
#include "diff/lines.h"
#include "render/reader/layout.h"
#include "render/reader/outline.h"

enum {
    LINES_OF_A_LONG_DIFF = 1000
};

/* Whether git's file header says something that is true of the whole change. */
static bool header_tells(const struct member_change *change, const struct wheel_report *wheel)
{
    if (change->status != MEMBER_ADDED && change->status != MEMBER_DELETED &&
        change->old.executable != change->new.executable)
        return true;
    /* A bare header would pass a collapsed member off as a mere rename. */
    return change->status != MEMBER_CHANGED && !change->added && !change->deleted &&
           !wheel->fold_count && !wheel->is_focused;
}

/* A copy in which only code is hidden, which is to say folded. */
static struct hunks with_all_roles(struct hunks hunks, struct arena *arena)
{
    hunks.items = arena_copy_array(arena, hunks.items, hunks.len, sizeof *hunks.items);
    for (size_t i = 0; i < hunks.len; i++) {
        struct hunk *hunk = &hunks.items[i];
        hunk->lines = arena_copy_array(arena, hunk->lines, hunk->line_count, sizeof *hunk->lines);
        for (size_t j = 0; j < hunk->line_count; j++)
            if (hunk->lines[j].role != ROLE_CODE)
                hunk->lines[j].hidden = LINE_SHOWN;
    }
    return hunks;
}

static struct hunks shown_hunks(struct outline *outline, const struct member_change *change,
                                enum format format)
{
    struct hunks hunks = change->body.hunks;
    if (outline->in_focus && format == FORMAT_HTML)
        hunks = with_all_roles(hunks, &outline->arena);
    if (outline->in_focus || change->folded || change->explained || change->repeated)
        hunks = hunks_without_hidden(hunks, change->body.context, &outline->arena);
    /* The row above is no heading. */
    for (size_t i = 0; change->explained && i < hunks.len; i++)
        hunks.items[i].function = STR_NONE;
    return hunks;
}

/* In focus, the descriptions of binaries come after all text. */
static unsigned rank_of(const struct outline *outline, const struct member_change *change,
                        enum format format)
{
    if (outline->in_focus && change->body.kind != BODY_TEXT)
        return RANK_COUNT;
    return outline->wheel->is_folded || format == FORMAT_MARKDOWN ? change->rank : 0;
}

static void add_body(struct outline *outline, const struct member_change *change,
                     enum format format)
{
    const struct wheel_report *wheel = outline->wheel;
    /* --fold leaves a deleted member only its row. In focus, what a move dropped is left too. */
    bool is_gone = wheel->is_folded && change->status == MEMBER_DELETED;
    if (change->hidden_by.len ||
        (is_gone && !(outline->in_focus && change->body.kind == BODY_TEXT)))
        return;
    struct shown_body body = {
        .change = change,
        .with_digests =
            change->body.kind != BODY_TEXT && !member_sides_alike(&change->old, &change->new),
        .hunks = shown_hunks(outline, change, format),
        .rank = rank_of(outline, change, format),
    };
    if (shows_content(&body) || header_tells(change, wheel))
        VEC_PUSH(&outline->bodies, body);
}

/* Within a rank, the bodies keep the order of the rows. */
static void sort_bodies(struct outline *outline)
{
    size_t count = outline->bodies.len;
    struct shown_body *unsorted =
        arena_copy_array(&outline->arena, outline->bodies.items, count, sizeof *unsorted);
    outline->bodies.len = 0;
    for (unsigned rank = 0; outline->bodies.len < count; rank++)
        for (size_t i = 0; i < count; i++)
            if (unsorted[i].rank == rank)
                VEC_PUSH(&outline->bodies, unsorted[i]);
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

static void hint_at_focus(struct outline *outline, size_t lines)
{
    const struct wheel_report *wheel = outline->wheel;
    if (wheel->is_folded || !wheel->old.present || wheel->old.problem.len ||
        lines < LINES_OF_A_LONG_DIFF)
        return;
    VEC_PUSH(&outline->notes, STR("This diff is long; --fold shows each repeated edit once, and "
                                  "--focus only the code."));
    outline->names_options = true;
}

/* Says why a wheel with only one readable side gets no hunks, if so. */
static bool omit_one_sided(struct outline *outline, size_t lines, uint64_t limit)
{
    const struct wheel_report *wheel = outline->wheel;
    if (!wheel->new.present || wheel->new.problem.len) {
        outline_omit(outline, "Not shown: ", lines, "deleted line",
                     "; --format=patch prints them.");
        return true;
    }
    if (wheel->old.present && !wheel->old.problem.len)
        return false;
    /* Text that only a view has counts too. Past the limit such views are not made at all. */
    for (size_t i = 0, own = lines; own <= limit && i < outline->rows.len; i++)
        lines += count_view_lines(&outline->rows.items[i]->body);
    if (lines <= limit)
        return false;
    struct buf reason = {0};
    buf_puts(&reason, ", more than whl.maxAddedLines (");
    buf_add_grouped(&reason, limit);
    buf_puts(&reason, "); --detail=full or a member glob shows them.");
    outline_omit(outline, "Not shown: ", lines, "added line", buf_cstr(&reason));
    buf_release(&reason);
    return true;
}

/* Counts the members whose hunks a setting hides. Returns the changed lines of the others. */
static size_t omit_hidden(struct outline *outline)
{
    size_t excluded = 0, too_long = 0, lines = 0;
    for (size_t i = 0; i < outline->rows.len; i++) {
        const struct member_change *change = outline->rows.items[i];
        if (change->hidden_by.len)
            ++*(str_is(change->hidden_by, "whl.maxAddedLines") ? &too_long : &excluded);
        else
            lines += change->added + change->deleted;
    }
    for (size_t i = 0; i < outline->spared.len; i++)
        lines += outline->spared.items[i].counts.added + outline->spared.items[i].counts.deleted;
    outline_omit(outline, "Not shown: the hunks of ", excluded, "member",
                 " marked \"hidden by\"; --exclude= clears the setting.");
    outline_omit(outline, "Not shown: the hunks of ", too_long, "member",
                 " of added archives; --detail=full or a member glob shows them.");
    return lines;
}

void outline_add_bodies(struct outline *outline, const struct render_options *options)
{
    size_t lines = omit_hidden(outline), long_lines = 0;
    if (!outline->rows.len || omit_one_sided(outline, lines, options->max_added_lines))
        return;
    hint_at_focus(outline, lines);
    for (size_t i = 0; i < outline->rows.len; i++)
        add_body(outline, outline->rows.items[i], options->format);
    sort_bodies(outline);
    for (size_t i = 0; i < outline->bodies.len; i++)
        long_lines += count_long_lines(&outline->bodies.items[i]);
    outline_omit(outline, "Shortened: ", long_lines, "long line",
                 "; --format=patch prints every byte.");
}
