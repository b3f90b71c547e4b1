/* RECORD is verified against the members, so that a reader need see only what they do not explain.
 */
#include <inttypes.h>

#include "review/dist_info.h"
#include "review/record_audit.h"

/*
 * Paths are repeated only up to here. RECORD's own is copied into a finding for each row, and a
 * row with an unclosed quote has all the rest of the file for its path.
 */
enum {
    LONGEST_PATH = 300
};

/* The lines of one side's RECORD that its members do not explain, in order. */
struct doubts {
    struct line_span *items;
    size_t len, cap;
    size_t passed; /* while lines are hidden: how many lie above the current line */
};

static struct str digest_text(const struct judged_row *judged, struct arena *arena)
{
    struct buf text = {0};
    buf_printf(&text, "%.*s=", STR_ARG(judged->hash.algorithm));
    record_add_digest(&text, judged->digest, judged->hash.size);
    struct str result = arena_str(arena, buf_str(&text));
    buf_release(&text);
    return result;
}

/* In `old` is what RECORD says, and in `new` what the member has. */
static void report_mismatch(struct review *review, const struct judged_row *judged)
{
    struct str path = judged->member->path;
    struct finding finding = {FINDING_RECORD_MISMATCH, .member = path, .subject = path};
    if (judged->verdict == ROW_WRONG_SIZE) {
        finding.old = judged->row.size;
        finding.new = arena_printf(&review->scratch, "%" PRIu64, judged->size);
        review_add(review, finding, "%.*s (size %.*s, not %.*s)", STR_ARG(path),
                   STR_ARG(finding.new), STR_ARG(finding.old));
        return;
    }
    finding.old = judged->row.hash;
    finding.new = digest_text(judged, &review->scratch);
    review_add(review, finding, "%.*s (%s digest)", STR_ARG(path),
               judged->hash.state == RECORD_HASH_VALID ? "another" : "malformed");
}

static void report_stray_row(struct review *review, struct finding finding,
                             const struct judged_row *judged)
{
    struct str path = judged->row.pip_path;
    finding.id = FINDING_RECORD_MISSING;
    finding.subject = path;
    if (!path.len)
        review_add(review, finding,
                   "a row with no path (to pip uninstall it is site-packages itself)");
    else
        review_add(review, finding, "%.*s%s%s", STR_ARG(str_head(path, LONGEST_PATH)),
                   path.len > LONGEST_PATH ? "…" : "",
                   judged->verdict == ROW_REACHES_OUT
                       ? " (pip uninstall removes it, with other projects' files)"
                       : "");
}

/* Whether the old RECORD has a row for this path. `paths` is filled in on first use. */
static bool was_listed(struct review *review, struct map *paths, struct str path)
{
    struct record_reader reader =
        record_reader_of(paths->len ? STR_NONE : info_file_read(review, OLD, "RECORD").text);
    for (struct record_row row;
         paths->len < review->lines.limits.members && record_next(&reader, &row);)
        if (!map_get(paths, row.pip_path))
            map_put(paths, arena_str(&review->scratch, row.pip_path), 0);
    record_reader_release(&reader);
    return map_get(paths, path);
}

/* True if the row makes a finding. These stand on RECORD's lines; a mismatch on its member. */
static bool report_row(struct review *review, struct str record, const struct judged_row *judged)
{
    struct finding finding = {.member = record.len <= LONGEST_PATH ? record : STR_NONE,
                              .subject = judged->row.path,
                              .new_lines = {judged->row.first_line, judged->row.last_line}};
    switch (judged->verdict) {
    case ROW_EXPLAINED:
    case ROW_UNDECIDED:
        return false;
    case ROW_BLANK:
        finding.id = FINDING_DIST_INFO_INVALID;
        finding.subject = STR("RECORD");
        review_add(review, finding, "RECORD line %u is empty, on which pip fails",
                   judged->row.first_line);
        break;
    case ROW_NO_MEMBER:
    case ROW_REACHES_OUT:
        report_stray_row(review, finding, judged);
        break;
    case ROW_UNVERIFIED:
        finding.id = FINDING_RECORD_UNVERIFIED;
        finding.group = judged->row.hash.len
                            ? arena_printf(&review->scratch, "RECORD uses %.*s",
                                           STR_ARG(str_head(judged->hash.algorithm, 32)))
                            : STR("no digest in RECORD");
        review_add(review, finding, "%.*s (%.*s)", STR_ARG(finding.subject),
                   STR_ARG(finding.group));
        break;
    case ROW_WRONG_DIGEST:
    case ROW_WRONG_SIZE:
        report_mismatch(review, judged);
        break;
    }
    return true;
}

static bool report_unlisted(struct review *review, const struct record_audit *audit)
{
    bool found = false;
    for (size_t i = 0; i < review->new->member_count; i++) {
        const struct member *member = &review->new->members[i];
        if (audit->listed[i] || record_exempts(member))
            continue;
        struct finding finding = {FINDING_RECORD_UNLISTED, .member = member->path,
                                  .subject = member->path};
        review_add(review, finding, "%.*s", STR_ARG(member->path));
        found = true;
    }
    return found;
}

/* Faults of the new side become findings. False if the side has too many rows to go through. */
static bool audit_side(struct review *review, const struct long_digests *digests, enum side side,
                       struct info_file record, struct doubts *doubts, bool *matches)
{
    struct record_audit audit = record_audit_of(review, digests, side, record.text);
    uint64_t rows_left = review->lines.limits.members;
    struct judged_row judged;
    struct map old_paths = {0};
    bool has_more;
    for (*matches = true; (has_more = record_audit_next(&audit, &judged)) && rows_left;
         rows_left--) {
        if (judged.verdict != ROW_EXPLAINED)
            VEC_PUSH(doubts, (struct line_span){judged.row.first_line, judged.row.last_line});
        bool is_unread =
            judged.verdict == ROW_UNDECIDED && judged.member && !record_exempts(judged.member);
        /* Some builders list every folder, so only one that is newly listed is news. */
        if (side == NEW && judged.verdict == ROW_REACHES_OUT &&
            was_listed(review, &old_paths, judged.row.pip_path))
            continue;
        if (is_unread || (side == NEW && report_row(review, record.path, &judged)))
            *matches = false;
    }
    if (side == NEW && has_more)
        review_add(review, (struct finding){FINDING_NOT_COMPARED, .member = record.path},
                   "%.*s: more rows than whl.maxMembers", STR_ARG(record.path));
    else if (side == NEW && report_unlisted(review, &audit))
        *matches = false;
    record_audit_release(&audit);
    map_release(&old_paths);
    return !has_more;
}

/* Lines must be asked for in order. */
static bool is_in_doubt(struct doubts *doubts, uint32_t line)
{
    while (doubts->passed < doubts->len && doubts->items[doubts->passed].last < line)
        doubts->passed++;
    return doubts->passed < doubts->len && doubts->items[doubts->passed].first <= line;
}

/* Hides the changed lines that are not in doubt, and counts them. */
static size_t hide_explained(struct hunks hunks, struct doubts doubts[SIDE_COUNT])
{
    size_t count = 0;
    for (const struct hunk *hunk = hunks.items; hunk < hunks.items + hunks.len; hunk++) {
        for (struct line_walk at = hunk_walk(hunk); at.line; line_walk_next(&at)) {
            enum side side = line_side(at.line);
            at.line->group = side; /* no row replaces another */
            if (at.line->origin != ' ' && !is_in_doubt(&doubts[side], at.number[side])) {
                at.line->hidden = LINE_HIDDEN;
                count++;
            }
        }
    }
    return count;
}

/* False if the old side's rows cannot all be judged, so that the hunks must stay whole. */
static bool audit_old_side(struct review *review, const struct long_digests *digests,
                           const struct pair *pair, struct doubts *doubts)
{
    if (!pair->old)
        return true;
    struct info_file record = info_file_read(review, OLD, "RECORD");
    bool matches;
    return record.text.ptr && str_eq(record.path, pair->old->path) &&
           audit_side(review, digests, OLD, record, doubts, &matches);
}

static void collapse(struct review *review, const struct long_digests *digests,
                     const struct pair *pair, struct doubts doubts[SIDE_COUNT])
{
    struct member_change *change = pair->change;
    if (review->show_record || !change->body.hunks.len ||
        !audit_old_side(review, digests, pair, &doubts[OLD]))
        return;
    change->explained = hide_explained(change->body.hunks, doubts);
    if (change->explained)
        change->body.context = 0;
}

static void conclude(void *state, struct review *review)
{
    struct info_file record = info_file_read(review, NEW, "RECORD");
    if (!record.text.ptr)
        return;
    const struct pair *pair = review_pair_of(review, wheel_find(review->new, record.path));
    struct doubts doubts[SIDE_COUNT] = {0};
    bool matches;
    if (audit_side(review, state, NEW, record, &doubts[NEW], &matches) && pair->change &&
        pair->change->body.kind == BODY_TEXT) {
        collapse(review, state, pair, doubts);
        if (matches)
            member_change_remark(pair->change, &review->report->arena, "matches the contents");
    }
    VEC_RELEASE(&doubts[OLD]);
    VEC_RELEASE(&doubts[NEW]);
}

const struct check check_record = {long_digests_start, long_digests_inspect, conclude};
