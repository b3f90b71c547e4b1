/*
 * The input is the old and the new content of a member, with "\n=====\n" between them. A wheel with
 * several copies of that member is folded and focused, so that each of its edits is a repeated one.
 * One more copy is only added and one only deleted, so that code moves between them.
 */
#include "compare/marks.h"
#include "diff/lines.h"
#include "fuzz.h"

enum {
    ADDED = 4, /* the pairs before it are modified */
    DELETED,
    PAIRS,
};

typedef VEC(struct str) line_list;

static line_list lines_of(struct str text)
{
    line_list lines = {0};
    for (struct str line; str_next(&text, '\n', &line);)
        VEC_PUSH(&lines, line);
    return lines;
}

/* Checks that each line is where the header says, and counts the changed ones. */
static size_t check_hunk(const struct hunk *hunk, const line_list *old, const line_list *new)
{
    size_t old_at = hunk->old_start - !!hunk->old_count,
           new_at = hunk->new_start - !!hunk->new_count;
    size_t old_end = old_at + hunk->old_count, new_end = new_at + hunk->new_count, changed = 0;
    REQUIRE(old_end <= old->len && new_end <= new->len);
    for (const struct line *line = hunk->lines; line < hunk->lines + hunk->line_count; line++) {
        REQUIRE(line->origin == '-' ? old_at < old_end : new_at < new_end);
        REQUIRE(
            str_eq(line_text(line), line->origin == '-' ? old->items[old_at] : new->items[new_at]));
        old_at += line->origin != '+';
        new_at += line->origin != '-';
        changed += line->origin != ' ';
    }
    REQUIRE(changed && old_at == old_end && new_at == new_end);
    return changed;
}

static void check_member(const struct pair *pair, struct wheel_report *report)
{
    line_list old = lines_of(pair->old_content.bytes), new = lines_of(pair->new_content.bytes);
    const struct member_change *change = pair->change;
    struct hunks left =
        hunks_without_hidden(change->body.hunks, change->body.context, &report->arena);
    size_t shown = 0, sorted = 0, all = change->added + change->deleted;
    for (size_t i = 0; i < left.len; i++)
        shown += check_hunk(&left.items[i], &old, &new);
    for (enum role role = ROLE_CODE; role < ROLE_COUNT; role++)
        sorted += change->roles.lines[role];
    REQUIRE(sorted == all);
    REQUIRE(shown + change->folded == (report->is_focused ? change->roles.lines[ROLE_CODE] : all));
    for (size_t i = 0; i < report->fold_count && !pair->index; i++)
        check_hunk(&report->folds[i].example, &old, &new);
    VEC_RELEASE(&old);
    VEC_RELEASE(&new);
}

static void mark_copies(struct str old, struct str new, const struct compare_options *options)
{
    struct member_change changes[PAIRS];
    struct pair pairs[PAIRS];
    struct member member = {STR("a.py"), .place.language = LANGUAGE_PYTHON};
    struct wheel wheel = {0};
    struct wheel_report report = {.members = changes, .member_count = PAIRS};
    struct review review = {&wheel, &wheel, &report, pairs, PAIRS};
    struct marking *marking = marking_start(&review, options);
    for (size_t i = 0; i < PAIRS; i++) {
        struct pair *pair = &pairs[i];
        *pair = (struct pair){i, i == ADDED ? NULL : &member, i == DELETED ? NULL : &member,
                              .change = &changes[i]};
        pair->old_content = (struct content){CONTENT_WHOLE, pair->old ? old : STR_NONE};
        pair->new_content = (struct content){CONTENT_WHOLE, pair->new ? new : STR_NONE};
        struct lines_result lines;
        lines_compare(pair->old_content.bytes, pair->new_content.bytes, &options->lines,
                      &report.arena, &lines);
        changes[i] = (struct member_change){
            .body = {.hunks = lines.hunks, .context = options->lines.context},
            .old.path = member.path,
            .new.path = member.path,
            .added = lines.added,
            .deleted = lines.deleted};
        marking_inspect(marking, pair, &(struct inspection){&review, &report.arena, &report.arena});
        pair_release_python(pair);
    }
    marking_finish(marking);
    for (size_t i = 0; i < PAIRS; i++)
        check_member(&pairs[i], &report);
    wheel_report_release(&report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str input = {(const char *)data, size}, separator = STR("\n=====\n");
    size_t at = str_find(input, separator);
    if (at == STR_NOT_FOUND)
        return 0;
    struct compare_options options = {
        .keep.roles = true, .lines = {size % 4, .limits = LIMITS_DEFAULT}, .fold = true};
    for (int focus = 0; focus <= 1; focus++) {
        options.focus = focus;
        mark_copies(str_head(input, at), str_skip(input, at + separator.len), &options);
    }
    return 0;
}
