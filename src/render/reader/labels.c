#include "render/reader/labels.h"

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

void label_count(struct buf *out, uint64_t count, const char *noun)
{
    buf_add_grouped(out, count);
    buf_printf(out, " %s%s", noun, plural(count));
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

void label_member(struct buf *out, const struct member_change *change)
{
    if (change->status == MEMBER_RENAMED)
        git_add_rename(out, change->old.path, change->new.path, "→");
    else
        buf_add(out, member_change_path(change));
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

void label_remarks(struct buf *out, const struct member_change *change)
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
    if (change->folded && change->folded == change->added + change->deleted) {
        next_remark(out, start, "all folded", STR_NONE);
    } else if (change->folded) {
        next_remark(out, start, "", STR_NONE);
        buf_add_grouped(out, change->folded);
        buf_puts(out, " folded");
    }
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

void totals_merge(struct totals *sum, const struct totals *more)
{
    sum->members += more->members;
    sum->added += more->added;
    sum->deleted += more->deleted;
    sum->folded += more->folded;
    for (enum role role = 0; role < ROLE_COUNT; role++)
        sum->roles[role] += more->roles[role];
}

void totals_add(struct totals *sum, const struct member_change *change)
{
    struct totals own = {1, change->added, change->deleted, change->folded};
    memcpy(own.roles, change->roles.lines, sizeof own.roles);
    own.roles[ROLE_CODE] -= min_size(own.roles[ROLE_CODE], change->explained);
    totals_merge(sum, &own);
}

struct totals wheel_totals(const struct wheel_report *wheel)
{
    struct totals totals = {0};
    for (size_t i = 0; i < wheel->member_count; i++)
        totals_add(&totals, &wheel->members[i]);
    return totals;
}

void label_folded(struct buf *out, const struct wheel_report *wheel)
{
    struct totals totals = wheel_totals(wheel);
    buf_add_grouped(out, totals.folded);
    buf_puts(out, " of ");
    label_count(out, totals.added + totals.deleted, "changed line");
    buf_puts(out, "; --no-fold shows them in place");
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
        buf_puts(out, "No wheels");
    buf_puts(out, report->title.len ? " changed in " : " changed");
    buf_add(out, report->title);
}
