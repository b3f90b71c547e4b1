#include "render/reader/outline.h"

#include "base/map.h"
#include "render/git_syntax.h"
#include "render/reader/findings.h"

enum {
    ROWS_WITHOUT_FOLDERS = 40,
    ALL_FOLDED = ROLE_COUNT, /* as the reason why nothing is left of a member */
};

/* A sentence that ends in a text of a wheel, which printf could cut short. */
static struct str joined(struct outline *outline, const char *words, struct str text)
{
    struct buf sentence = {0};
    buf_puts(&sentence, words);
    buf_add(&sentence, text);
    struct str kept = arena_str(&outline->arena, buf_str(&sentence));
    buf_release(&sentence);
    return kept;
}

void outline_omit(struct outline *outline, const char *before, size_t count, const char *noun,
                  const char *after)
{
    if (!count)
        return;
    struct buf counted = {0};
    label_count(&counted, count, noun);
    VEC_PUSH(&outline->omissions,
             arena_printf(&outline->arena, "%s%s%s", before, buf_cstr(&counted), after));
    outline->names_options = true;
    buf_release(&counted);
}

/* Why a side is unreadable is a finding, and so is not said here. */
static void add_notes(struct outline *outline, const struct wheel_report *wheel)
{
    if (wheel->status == WHEEL_REPACKED)
        VEC_PUSH(&outline->notes, STR("The archive's bytes differ, but its members are the same."));
    if (wheel->old.present && wheel->new.present && wheel->old.executable != wheel->new.executable)
        VEC_PUSH(&outline->notes,
                 arena_printf(&outline->arena, "The mode of the wheel itself changed: %s → %s.",
                              git_mode(wheel->old.executable), git_mode(wheel->new.executable)));
    for (size_t i = 0; i < wheel->notes.len; i++)
        VEC_PUSH(&outline->notes, wheel->notes.items[i]);
    if (wheel->against_sibling)
        VEC_PUSH(&outline->notes, joined(outline, "Shown by its differences from ",
                                         wheel->against_sibling->old.path));
}

/* What several platforms share comes before what is particular to one. */
static int compare_rows(const void *a, const void *b)
{
    const struct member_change *left = *(const struct member_change *const *)a;
    const struct member_change *right = *(const struct member_change *const *)b;
    int order = COMPARE(right->shared_by.len, left->shared_by.len);
    if (!order)
        order = str_cmp(left->shared_by, right->shared_by);
    return order ? order : COMPARE(left, right);
}

static void add_sections(struct outline *outline, bool in_matrix)
{
    for (size_t first = 0, end; first < outline->rows.len; first = end) {
        struct str platforms = outline->rows.items[first]->shared_by;
        for (end = first; end < outline->rows.len; end++)
            if (!str_eq(outline->rows.items[end]->shared_by, platforms))
                break;
        const char *words = platforms.len ? "Shared by " : in_matrix ? "Only in this wheel" : "";
        VEC_PUSH(&outline->sections,
                 (struct section){joined(outline, words, platforms), first, end - first});
    }
}

/* The role whose row stands for a member in focus, ALL_FOLDED, or ROLE_CODE for a row of its own.
 */
static size_t spared_as(const struct member_change *change)
{
    if (change->roles.whole != ROLE_CODE)
        return change->roles.whole;
    bool only_edited = change->status == MEMBER_CHANGED && !change->note.len &&
                       change->old.executable == change->new.executable;
    return only_edited && change->folded && change->folded == change->roles.lines[ROLE_CODE]
               ? ALL_FOLDED
               : ROLE_CODE;
}

static void spare_rows(struct outline *outline)
{
    struct counts spared[ALL_FOLDED + 1] = {0};
    size_t kept = 0;
    for (size_t i = 0; i < outline->rows.len; i++) {
        const struct member_change *change = outline->rows.items[i];
        size_t reason = spared_as(change);
        counts_add(&spared[reason], counts_of(change));
        if (reason == ROLE_CODE)
            outline->rows.items[kept++] = change;
    }
    outline->rows.len = kept;
    for (size_t i = ROLE_CODE + 1; i < COUNT_OF(spared); i++)
        if (spared[i].members)
            VEC_PUSH(&outline->spared,
                     (struct group){str_from(i == ALL_FOLDED ? "folded" : role_name((enum role)i)),
                                    spared[i]});
}

static void add_rows(struct outline *outline, const struct render_options *options)
{
    size_t filtered = 0;
    bool in_matrix = false;
    for (size_t i = 0; i < outline->wheel->member_count; i++) {
        const struct member_change *change = &outline->wheel->members[i];
        in_matrix |= change->shared_by.len > 0;
        filtered += change->filtered;
        if (!change->filtered && !change->shown_earlier && !change->in_note)
            VEC_PUSH(&outline->rows, change);
    }
    if (outline->in_focus && options->format != FORMAT_HTML)
        spare_rows(outline);
    if (in_matrix)
        VEC_SORT(&outline->rows, compare_rows);
    add_sections(outline, in_matrix);
    if (outline->rows.len > ROWS_WITHOUT_FOLDERS)
        outline_add_folders(outline);
    outline_omit(outline, "Not listed: ", filtered, "member",
                 options->is_search ? " outside the search; leave the search out to see all."
                                    : " outside the member globs; leave the globs out to see all.");
}

/* Those that an earlier platform has told of are left out, and so are moves outside the globs. */
static void add_folds_and_moves(struct outline *outline, bool with_moves)
{
    const struct wheel_report *wheel = outline->wheel;
    struct map told = {0}, unwanted = {0};
    for (size_t i = 0; i < wheel->member_count; i++) {
        const struct member_change *change = &wheel->members[i];
        if (change->shown_earlier)
            map_put(&told, member_change_path(change), i);
        if (change->shown_earlier || change->filtered) {
            map_put(&unwanted, change->old.path, i);
            map_put(&unwanted, change->new.path, i);
        }
    }
    for (size_t i = 0; i < wheel->fold_count; i++)
        if (!map_get(&told, wheel->folds[i].example_member))
            VEC_PUSH(&outline->folds, &wheel->folds[i]);
    for (size_t i = 0; with_moves && i < wheel->move_count; i++)
        if (!map_get(&unwanted, wheel->moves[i].paths[OLD]) ||
            !map_get(&unwanted, wheel->moves[i].paths[NEW]))
            VEC_PUSH(&outline->moves, &wheel->moves[i]);
    map_release(&told);
    map_release(&unwanted);
}

static void omit_by_detail(struct outline *outline, const struct render_options *options)
{
    const char *setting = options->detail_setting;
    VEC_PUSH(&outline->omissions,
             arena_printf(&outline->arena, "Not shown: %s%s%s%s; --detail=full shows them.",
                          options->detail == DETAIL_STAT ? "hunks" : "the member list and hunks",
                          setting ? " (" : "", setting ? setting : "", setting ? ")" : ""));
    outline->names_options = true;
}

/* A wheel that only repeats an earlier one has one sentence for its members and its findings. */
static void omit_repeated(struct outline *outline, const struct wheel_report *wheel,
                          const struct render_options *options)
{
    size_t members = 0, rebuilt = 0;
    for (size_t i = 0; i < outline->wheel->member_count; i++) {
        const struct member_change *change = &outline->wheel->members[i];
        members += change->shown_earlier && !change->filtered;
        rebuilt += change->shown_earlier && !change->filtered && change->repeated;
    }
    outline->is_repeat =
        members && !outline->bodies.len && !outline->folds.len && !outline->moves.len;
    for (size_t i = 0; i < wheel->findings.len; i++)
        if (!outline->is_repeat || !finding_is_only_counted(&wheel->findings.items[i], options))
            VEC_PUSH(&outline->findings, wheel->findings.items[i]);
    struct buf rest = {0};
    buf_puts(&rest, " with the same change as in an earlier wheel above");
    if (rebuilt)
        buf_printf(&rest, " (%zu binar%s only by description)", rebuilt, rebuilt > 1 ? "ies" : "y");
    if (outline->findings.len < wheel->findings.len) {
        buf_puts(&rest, ", and ");
        label_count(&rest, wheel->findings.len - outline->findings.len, "finding");
    }
    buf_putc(&rest, '.');
    outline_omit(outline, "Not listed: ", members, "member", buf_cstr(&rest));
    buf_release(&rest);
}

struct outline outline_of(const struct wheel_report *wheel, const struct render_options *options)
{
    const struct wheel_report *shown = wheel_as_shown(wheel);
    struct outline outline = {shown, wheel_totals(shown)};
    outline.in_focus = shown->is_focused && shown->member_count && shown->new.present;
    outline.names_options = outline.in_focus || shown->fold_count;
    add_notes(&outline, wheel);
    if (options->detail != DETAIL_SUMMARY) {
        add_rows(&outline, options);
        add_folds_and_moves(&outline, outline.in_focus || options->format == FORMAT_HTML);
    }
    if (options->detail == DETAIL_FULL)
        outline_add_bodies(&outline, options);
    omit_repeated(&outline, wheel, options);
    if (options->detail != DETAIL_FULL && shown->member_count && !outline.is_repeat)
        omit_by_detail(&outline, options);
    return outline;
}

void outline_release(struct outline *outline)
{
    VEC_RELEASE(&outline->notes);
    VEC_RELEASE(&outline->findings);
    VEC_RELEASE(&outline->folds);
    VEC_RELEASE(&outline->moves);
    VEC_RELEASE(&outline->folders);
    VEC_RELEASE(&outline->rows);
    VEC_RELEASE(&outline->sections);
    VEC_RELEASE(&outline->spared);
    VEC_RELEASE(&outline->omissions);
    VEC_RELEASE(&outline->bodies);
    arena_release(&outline->arena);
}
