#include "render/reader/labels.h"

#include "archive/nested.h"
#include "render/escape.h"
#include "render/git_syntax.h"

const char *wheel_status_name(enum wheel_status status)
{
    static const char *const names[] = {"changed",  "added",     "deleted",
                                        "repacked", "identical", "unreadable"};
    return names[status];
}

const char *member_status_name(enum member_status status)
{
    static const char *const names[] = {"changed", "added", "deleted", "renamed"};
    return names[status];
}

const char *member_status_label(enum member_status status)
{
    static const char *const labels[] = {"CHANGED", "ADDED", "DELETED", "RENAMED"};
    return labels[status];
}

struct str finding_message(const struct finding *finding)
{
    if (finding->message.len)
        return finding->message;
    return finding->subject.len ? finding->subject : finding->member;
}

struct str wheel_project(const struct wheel_report *wheel)
{
    const struct wheel_side *side = wheel_report_side(wheel);
    if (side->name.len || wheel->old.name.len)
        return side->name.len ? side->name : wheel->old.name;
    struct str name = str_basename(side->path);
    str_eat_end(&name, STR(".whl"));
    return name;
}

static void label_side(struct buf *out, const struct wheel_side *side, bool with_name)
{
    if (!side->name.len || !side->version.len) {
        buf_add(out, str_basename(side->path));
        return;
    }
    if (with_name) {
        buf_add(out, side->name);
        buf_putc(out, ' ');
    }
    buf_add(out, side->version);
    if (side->tag.len) {
        buf_puts(out, "__");
        buf_add(out, side->tag);
        buf_puts(out, ".whl");
    }
}

void label_title(struct buf *out, const struct wheel_report *wheel)
{
    const struct wheel_side *old = &wheel->old, *new = &wheel->new;
    if (old->present)
        label_side(out, old, true);
    if (old->present && new->present)
        buf_puts(out, " → ");
    if (new->present)
        label_side(out, new, !old->version.len || !str_eq_nocase(old->name, new->name));
    if (wheel->status != WHEEL_CHANGED)
        buf_printf(out, " (%s)", wheel_status_name(wheel->status));
}

struct str side_version(const struct wheel_side *side)
{
    if (!side->present)
        return STR("-");
    return side->version.len ? side->version : STR("?");
}

void label_versions(struct buf *out, const struct wheel_report *wheel)
{
    if (wheel->old.present && wheel->new.present) {
        buf_add(out, side_version(&wheel->old));
        buf_puts(out, " → ");
    }
    buf_add(out, side_version(wheel_report_side(wheel)));
}

/* The path inside the `depth` archives around it. */
static struct str inner_path(struct str path, unsigned depth)
{
    const struct str separator = STR(NESTED_SEPARATOR);
    for (size_t at; depth && (at = str_find(path, separator)) != STR_NOT_FOUND; depth--)
        path = str_skip(path, at + separator.len);
    return path;
}

/* An archive's change of name is told by its own row. */
void label_member(struct buf *out, const struct member_change *change)
{
    struct str path = member_change_path(change), inner = inner_path(path, change->depth);
    buf_add(out, str_head(path, path.len - inner.len));
    if (change->status == MEMBER_RENAMED)
        git_add_rename(out, inner_path(change->old.path, change->depth), inner, "→");
    else
        buf_add(out, inner);
}

void label_uncounted(struct buf *out, const struct member_change *change)
{
    const struct member_side *old = &change->old, *new = &change->new;
    bool both = old->path.ptr && new->path.ptr;
    bool digested = old->has_digest && new->has_digest;
    bool same = member_sides_alike(old, new);
    if (change->body.kind == BODY_BINARY)
        buf_puts(out, "binary, ");
    else if (both && (old->size != new->size || (digested && !same)))
        buf_puts(out, "changed, not compared, ");
    else
        buf_puts(out, "not compared, ");
    if (both && !same) {
        buf_add_grouped(out, old->size);
        buf_puts(out, " → ");
    }
    label_count(out, new->path.ptr ? new->size : old->size, "byte");
}

/* Starts a remark in the list that began at `start`. */
static void next_remark(struct buf *out, size_t start, const char *words, struct str value)
{
    buf_puts(out, out->len > start ? "; " : "");
    buf_puts(out, words);
    buf_add(out, value);
}

static void count_remark(struct buf *out, size_t start, size_t count, const char *words)
{
    if (count) {
        next_remark(out, start, "", STR_NONE);
        buf_add_grouped(out, count);
        buf_printf(out, " %s", words);
    }
}

void label_remarks(struct buf *out, const struct member_change *change, bool in_focus)
{
    const struct member_side *old = &change->old, *new = &change->new;
    bool both = old->path.ptr && new->path.ptr;
    size_t start = out->len;
    buf_add(out, change->note);
    if (change->explained && !change->note.len)
        buf_printf(out, "%zu changed line%s the contents; --record shows %s", change->explained,
                   change->explained == 1 ? " matches" : "s match",
                   change->explained == 1 ? "it" : "them");
    if (both && old->executable != new->executable) {
        next_remark(out, start, "mode ", STR_NONE);
        buf_printf(out, "%s → %s", git_mode(old->executable), git_mode(new->executable));
    }
    if (!old->path.ptr && new->executable)
        next_remark(out, start, "executable", STR_NONE);
    if (!both && change->body.kind == BODY_TEXT && !old->size && !new->size)
        next_remark(out, start, "empty", STR_NONE);
    for (enum role role = ROLE_CODE + 1; in_focus && role < ROLE_COUNT; role++)
        count_remark(out, start, change->roles.lines[role], role_name(role));
    if (change->folded && change->folded == change->added + change->deleted)
        next_remark(out, start, "all folded", STR_NONE);
    else
        count_remark(out, start, change->folded, "folded");
    count_remark(out, start, change->repeated, "changed lines as in an earlier wheel");
    if (change->hidden_by.len)
        next_remark(out, start, "hidden by ", change->hidden_by);
}

void label_content(struct buf *out, const struct member_side *side)
{
    label_count(out, side->size, "byte");
    if (side->has_digest) {
        buf_puts(out, ", sha256 ");
        buf_add_hex(out, side->digest.bytes, sizeof side->digest.bytes);
    }
    if (side->problem.len) {
        buf_puts(out, ", unreadable: ");
        buf_add(out, side->problem);
    }
}

bool label_shortened(struct buf *out, struct str text, size_t limit)
{
    size_t kept = character_start(text, limit);
    buf_add(out, str_head(text, kept));
    if (kept < text.len) {
        buf_puts(out, "… (");
        label_count(out, text.len - kept, "more byte");
        buf_putc(out, ')');
    }
    return kept < text.len;
}

static void label_fold_side(struct buf *out, struct str text, const char *if_blank)
{
    struct str trimmed = str_trim(text);
    if (trimmed.len)
        label_shortened(out, trimmed, 2000);
    else
        buf_puts(out, text.len ? "(white space)" : if_blank);
}

void label_fold(struct buf *out, const struct fold *fold)
{
    const char *blank = fold->kind == FOLD_LINE ? "(blank line)" : "(nothing)";
    if (fold->kind == FOLD_REFORMATTED) {
        buf_puts(out, "reformatted");
    } else if (fold->kind == FOLD_LINE && (!fold->old.ptr || !fold->new.ptr)) {
        buf_puts(out, fold->new.ptr ? "line added: " : "line removed: ");
        label_fold_side(out, fold->new.ptr ? fold->new : fold->old, blank);
    } else {
        buf_puts(out, fold->kind == FOLD_LINE_ENDINGS ? "line endings: " : "");
        label_fold_side(out, fold->old, blank);
        buf_puts(out, " → ");
        label_fold_side(out, fold->new, blank);
    }
}

void label_fold_count(struct buf *out, const struct fold *fold)
{
    label_count(out, fold->count, "time");
    buf_puts(out, " in ");
    label_count(out, fold->members, "member");
}

void label_move_name(struct buf *out, const struct move *move)
{
    if (move->old_name.len && !str_eq(move->old_name, move->name)) {
        buf_add(out, move->old_name);
        buf_puts(out, " → ");
    }
    buf_add(out, move->name);
}

void label_move_place(struct buf *out, const struct move *move, enum side side)
{
    buf_add(out, move->paths[side]);
    buf_printf(out, ":%u", move->lines[side].first);
    if (move->lines[side].last > move->lines[side].first)
        buf_printf(out, "-%u", move->lines[side].last);
}

const char *move_remark(const struct move *move)
{
    return move->edited ? " (edited)" : "";
}

void label_move(struct buf *out, const struct move *move)
{
    label_move_name(out, move);
    buf_puts(out, move->name.len ? "  " : "");
    label_move_place(out, move, OLD);
    buf_puts(out, " → ");
    label_move_place(out, move, NEW);
    buf_puts(out, move_remark(move));
}

enum level worst_level(const struct finding *findings, size_t count)
{
    enum level worst = LEVEL_INFO;
    for (size_t i = 0; i < count; i++)
        if (!findings[i].accepted && finding_kind(findings[i].id)->level > worst)
            worst = finding_kind(findings[i].id)->level;
    return worst;
}

static void label_warning_titles(struct buf *out, const struct finding *findings, size_t count)
{
    bool named[FINDING_COUNT] = {0};
    const char *before = " (";
    for (size_t i = 0; i < count; i++) {
        if (worst_level(&findings[i], 1) == LEVEL_WARNING && !named[findings[i].id]) {
            buf_printf(out, "%s%s", before, finding_kind(findings[i].id)->title);
            named[findings[i].id] = true;
            before = ", ";
        }
    }
    buf_putc(out, ')');
}

void label_levels(struct buf *out, const struct finding *findings, size_t count)
{
    size_t counts[LEVEL_WARNING + 1] = {0}, accepted = 0, start = out->len;
    for (size_t i = 0; i < count; i++)
        ++*(findings[i].accepted ? &accepted : &counts[finding_kind(findings[i].id)->level]);
    for (int level = LEVEL_WARNING; level >= LEVEL_INFO; level--) {
        if (counts[level])
            buf_printf(out, "%s%zu %s%s", out->len > start ? ", " : "", counts[level],
                       level_name(level), level == LEVEL_INFO ? "" : plural(counts[level]));
        if (counts[level] && level == LEVEL_WARNING)
            label_warning_titles(out, findings, count);
    }
    if (accepted)
        buf_printf(out, "%s%zu accepted", out->len > start ? ", " : "", accepted);
    buf_puts(out, count ? "" : "none");
}

void label_report(struct buf *out, const struct report *report)
{
    if (report->wheel_count)
        label_count(out, report->wheel_count, "wheel");
    else
        buf_puts(out, report->left_out.len ? "No selected wheel" : "No wheels");
    buf_puts(out, report->title.len ? " changed in " : " changed");
    buf_add(out, report->title);
    if (report->title.len && report->left_out.len)
        buf_printf(out, "; %.*s", STR_ARG(report->left_out));
}
