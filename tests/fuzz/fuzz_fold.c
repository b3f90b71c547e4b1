/*
 * The input is the old and the new content of a member, with "\n=====\n" between them. A wheel with
 * several copies of that member is folded, so that each of its edits is a repeated one.
 */
#include "compare/fold.h"
#include "compare/member.h"
#include "diff/lines.h"
#include "fuzz.h"

enum {
    COPIES = 4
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

static void check_report(struct wheel_report *report, struct str old, struct str new)
{
    line_list old_lines = lines_of(old), new_lines = lines_of(new);
    const struct member_change *change = report->members;
    struct hunks left =
        hunks_without_hidden(change->body.hunks, change->body.context, &report->arena);
    size_t shown = 0;
    for (size_t i = 0; i < left.len; i++)
        shown += check_hunk(&left.items[i], &old_lines, &new_lines);
    REQUIRE(shown + change->folded == change->added + change->deleted);
    REQUIRE(!change->folded == !report->fold_count);
    for (size_t i = 0; i < report->fold_count; i++)
        check_hunk(&report->folds[i].example, &old_lines, &new_lines);
    VEC_RELEASE(&old_lines);
    VEC_RELEASE(&new_lines);
}

static void fold_copies(struct pair pair, const struct lines_options *options)
{
    struct str old = pair.old_content.bytes, new = pair.new_content.bytes;
    struct member_change changes[COPIES];
    struct pair pairs[COPIES];
    struct member member = {.place.language = LANGUAGE_PYTHON};
    pair.old = pair.new = &member;
    struct wheel_report report = {
        .old.present = true, .new.present = true, .members = changes, .member_count = COPIES};
    struct lines_result lines;
    if (!lines_compare(old, new, options, &report.arena, &lines)) {
        struct folding *folding = fold_start(COPIES);
        for (size_t i = 0; i < COPIES; i++) {
            changes[i] =
                (struct member_change){.old.path = STR("a.py"),
                                       .new.path = STR("a.py"),
                                       .body = {.hunks = lines.hunks, .context = options->context},
                                       .added = lines.added,
                                       .deleted = lines.deleted};
            pairs[i] = pair;
            pairs[i].index = i;
            pairs[i].change = &changes[i];
            fold_inspect(folding, &pairs[i], &report.arena);
            pair_release_python(&pairs[i]);
        }
        fold_finish(folding, pairs, &report);
        check_report(&report, old, new);
    }
    wheel_report_release(&report);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str input = {(const char *)data, size}, separator = STR("\n=====\n");
    size_t at = str_find(input, separator);
    if (at == STR_NOT_FOUND)
        return 0;
    struct pair pair = {.old_content = {CONTENT_WHOLE, str_head(input, at)},
                        .new_content = {CONTENT_WHOLE, str_skip(input, at + separator.len)}};
    struct lines_options options = {.context = size % 4, .limits = LIMITS_DEFAULT};
    fold_copies(pair, &options);
    return 0;
}
