#include "render/matrix.h"

#include "render/matrix_builds.h"
#include "render/reader/labels.h"

static void digest_number(struct digest *digest, uint64_t number)
{
    digest_add(digest, (struct str){(const char *)&number, sizeof number});
}

static void digest_text(struct digest *digest, struct str text)
{
    digest_number(digest, text.len);
    digest_add(digest, text);
}

static void digest_hunks(struct digest *digest, struct hunks hunks)
{
    digest_number(digest, hunks.len);
    for (size_t i = 0; i < hunks.len; i++) {
        const struct hunk *hunk = &hunks.items[i];
        digest_number(digest, (uint64_t)hunk->old_start << 32 | hunk->new_start);
        digest_number(digest, hunk->line_count);
        digest_text(digest, str_trim(hunk->function));
        for (size_t j = 0; j < hunk->line_count; j++) {
            const struct line *line = &hunk->lines[j];
            struct str text = line_text(line);
            if (!line->no_newline)
                str_eat_end(&text, STR("\r"));
            digest_add(digest,
                       (struct str){
                           (char[]){line->origin, (char)line->no_newline, (char)line->hidden}, 3});
            digest_text(digest, text);
        }
    }
}

/* Where no hunks tell what changed, only the contents can. False if they are not known. */
static bool digest_contents(struct digest *digest, const struct member_change *change)
{
    const struct member_side *old = &change->old, *new = &change->new;
    if ((old->path.ptr && !old->has_digest) || (new->path.ptr && !new->has_digest))
        return false;
    if (old->path.ptr && new->path.ptr && sha256_eq(&old->digest, &new->digest))
        return true;
    digest_add(digest, (struct str){(const char *)&old->digest, sizeof old->digest});
    digest_add(digest, (struct str){(const char *)&new->digest, sizeof new->digest});
    return true;
}

/* All that a reader would see of a change, so that the first of equals can stand for the others. */
static bool fingerprint(const struct member_change *change, struct sha256 *result)
{
    if (change->body.kind == BODY_NOT_COMPARED || change->filtered)
        return false;
    struct digest digest;
    digest_init(&digest, DIGEST_SHA256);
    const uint64_t numbers[] = {change->status,
                                change->body.kind,
                                change->old.executable,
                                change->new.executable,
                                change->added,
                                change->deleted,
                                change->folded + change->explained};
    digest_add(&digest, (struct str){(const char *)numbers, sizeof numbers});
    digest_text(&digest, change->old.path);
    digest_text(&digest, change->note);
    digest_text(&digest, change->hidden_by);
    digest_text(&digest, change->body.label);
    digest_hunks(&digest, change->body.hunks);
    bool known = (change->body.kind == BODY_TEXT && change->body.hunks.len) ||
                 digest_contents(&digest, change);
    digest_finish(&digest, result->bytes);
    return known;
}

static void share_changes(struct platform *platforms, size_t count)
{
    VEC(struct platform_item) all = {0};
    for (struct platform *platform = platforms; platform < platforms + count; platform++) {
        const struct wheel_report *shown = wheel_as_shown(platform->wheel);
        for (size_t i = 0; i < shown->member_count; i++) {
            struct member_change *change = &shown->members[i];
            struct platform_item item = {member_change_path(change), .platform = platform,
                                         .change = change};
            if (fingerprint(change, &item.digest))
                VEC_PUSH(&all, item);
        }
    }
    VEC_SORT(&all, platform_items_order);
    struct buf labels = {0};
    for (struct platform_items rest = {all.items, all.len}, same;
         platform_items_next(&rest, platform_items_by_content, &same);) {
        platform_items_label(&labels, same);
        for (size_t i = 0; i < same.count && same.count > 1; i++) {
            struct platform_item *item = &same.first[i];
            item->change->shared_by = arena_str(&item->platform->wheel->arena, buf_str(&labels));
            item->change->shown_earlier = i > 0;
        }
    }
    buf_release(&labels);
    VEC_RELEASE(&all);
}

bool details_differ(const struct render_options *options, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (options[i].detail != options[0].detail ||
            options[i].max_added_lines != options[0].max_added_lines)
            return true;
    return false;
}

void matrix_mark_shared(struct wheel_report *wheels, const struct render_options *options,
                        size_t count)
{
    bool for_reader = count && format_is_for_reader(options->format);
    VEC(struct wheel_report *) all = {0};
    for (struct wheel_report *wheel = wheels; wheel < wheels + count; wheel++)
        if (wheel->status == WHEEL_CHANGED ||
            (for_reader && (wheel->status == WHEEL_ADDED || wheel->status == WHEEL_DELETED)))
            VEC_PUSH(&all, wheel);
    platforms_visit(all.items, all.len, SAME_UPGRADE, share_changes);
    /* With other amounts of detail, the earlier wheel may not show the change. */
    if (details_differ(options, count)) {
        for (const struct wheel_report *wheel = wheels; wheel < wheels + count; wheel++)
            for (size_t i = 0; i < wheel_as_shown(wheel)->member_count; i++)
                wheel_as_shown(wheel)->members[i].shown_earlier = false;
    } else if (for_reader) {
        platforms_visit(all.items, all.len, SAME_UPGRADE, matrix_share_builds);
    }
    VEC_RELEASE(&all);
}

static bool differs_only_in_endings(const struct member_change *change)
{
    if (change->body.kind != BODY_TEXT || !change->body.hunks.len ||
        change->status != MEMBER_CHANGED || change->old.executable != change->new.executable)
        return false;
    struct digest sides[SIDE_COUNT];
    struct sha256 results[SIDE_COUNT];
    for (enum side side = OLD; side <= NEW; side++) {
        digest_init(&sides[side], DIGEST_SHA256);
        for (size_t i = 0; i < change->body.hunks.len; i++)
            for (struct line_walk at = hunk_walk(&change->body.hunks.items[i]); at.line;
                 line_walk_next(&at))
                if (at.line->origin == ' ' || line_side(at.line) == side)
                    digest_text(&sides[side], line_content(at.line));
        digest_finish(&sides[side], results[side].bytes);
    }
    return sha256_eq(&results[OLD], &results[NEW]);
}

/* A build on Windows often has every line end in CRLF. Returns how many members it took out. */
static size_t drop_endings(struct wheel_report *against)
{
    size_t count = against->member_count;
    against->member_count = 0;
    for (size_t i = 0; i < count; i++)
        if (against->is_folded || !differs_only_in_endings(&against->members[i]))
            against->members[against->member_count++] = against->members[i];
    return count - against->member_count;
}

void matrix_show_against(struct wheel_report *wheel, struct wheel_report *against,
                         const struct render_options *options)
{
    size_t dropped = drop_endings(against), lines = 0;
    for (size_t i = 0; i < against->member_count; i++)
        lines += matrix_lines_of(&against->members[i]);
    if (against->status == WHEEL_UNREADABLE || lines > options->max_added_lines) {
        wheel_report_release(against);
        free(against);
        return;
    }
    wheel->against_sibling = against;
    if (dropped)
        wheel_report_add_note(wheel,
                              "Not listed: %zu member%s in which only the line endings differ from "
                              "the sibling's; --format=patch prints every byte.",
                              dropped, plural(dropped));
}
