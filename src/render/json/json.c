/* --format=json, as docs/schema.json describes it. Nothing is shortened. */
#include "render/json/json.h"
#include "render/formats.h"
#include "render/git_syntax.h"
#include "render/reader/labels.h"

static void add_span_field(struct buf *out, const char *key, struct line_span span)
{
    json_literal_field(out, key, span.first ? "" : "null");
    if (span.first)
        buf_printf(out, "[%u, %u]", span.first, span.last);
}

static void add_hunk(struct out *out, const struct hunk *hunk)
{
    struct buf *buf = &out->buf;
    buf_puts(buf, "{\"header\": \"");
    git_add_hunk_range(buf, hunk);
    buf_puts(buf, hunk->function.len ? " " : "");
    json_escaped(buf, hunk->function);
    buf_puts(buf, "\", \"lines\": [");
    for (size_t i = 0; i < hunk->line_count; i++) {
        const struct line *line = &hunk->lines[i];
        json_item(buf, i, 4);
        buf_putc(buf, '"');
        buf_putc(buf, line->origin);
        json_escaped(buf, line_text(line));
        buf_putc(buf, '"');
        if (line->no_newline) {
            json_item(buf, 1, 4);
            json_string(buf, STR(NO_NEWLINE_MARKER));
        }
        out_sync(out);
    }
    buf_puts(buf, "]}");
}

static void add_hunks_field(struct out *out, const struct hunks *hunks)
{
    json_literal_field(&out->buf, "hunks", "[");
    for (size_t i = 0; i < hunks->len; i++) {
        json_item(&out->buf, i, 3);
        add_hunk(out, &hunks->items[i]);
    }
    buf_putc(&out->buf, ']');
}

static void add_member_side(struct buf *out, const char *key, const struct member_side *side)
{
    if (!side->path.ptr) {
        json_literal_field(out, key, "null");
        return;
    }
    json_key(out, key);
    buf_printf(out, "{\"mode\": \"%s\"", git_mode(side->executable));
    json_number_field(out, "size", side->size);
    json_digest_field(out, side->has_digest ? &side->digest : NULL);
    json_field_unless_empty(out, "problem", side->problem);
    buf_putc(out, '}');
}

static void add_view(struct out *out, const struct member_change *change)
{
    if (!change->body.label.len) {
        json_literal_field(&out->buf, "view", "null");
        return;
    }
    json_literal_field(&out->buf, "view", "{\"label\": ");
    json_string(&out->buf, change->body.label);
    add_hunks_field(out, &change->body.hunks);
    buf_putc(&out->buf, '}');
}

static void add_roles_field(struct buf *out, const struct member_change *change)
{
    json_literal_field(out, "roles", "{");
    for (enum role role = 0; role < ROLE_COUNT; role++)
        buf_printf(out, "%s\"%s\": %zu", role ? ", " : "", role_name(role),
                   change->roles.lines[role]);
    buf_putc(out, '}');
}

/* All but its `members`, and the brace after them. */
static void open_member(struct out *out, const struct member_change *change)
{
    struct buf *buf = &out->buf;
    buf_printf(buf, "{\"status\": \"%s\"", member_status_name(change->status));
    json_nullable_field(buf, "old_path", change->old.path);
    json_nullable_field(buf, "new_path", change->new.path);
    json_bool_field(buf, "binary", change->body.kind == BODY_BINARY);
    json_bool_field(buf, "compared", change->body.kind != BODY_NOT_COMPARED);
    json_number_field_if(buf, "added", change->added, change->body.kind == BODY_TEXT);
    json_number_field_if(buf, "deleted", change->deleted, change->body.kind == BODY_TEXT);
    json_number_field(buf, "folded", change->folded);
    add_roles_field(buf, change);
    json_number_field_if(buf, "similarity", change->similarity, change->status == MEMBER_RENAMED);
    add_member_side(buf, "old", &change->old);
    add_member_side(buf, "new", &change->new);
    json_field_unless_empty(buf, "note", change->note);
    json_field_unless_empty(buf, "hidden_by", change->hidden_by);
    json_bool_field(buf, "filtered", change->filtered);
    json_field_unless_empty(buf, "shared_by", change->shared_by);
    add_view(out, change);
    add_hunks_field(out, change->body.label.len ? &(struct hunks){0} : &change->body.hunks);
}

/* What lies inside an archive goes into that member's own `members`. */
static void add_members_field(struct out *out, const struct wheel_report *wheel)
{
    buf_puts(&out->buf, ",\n \"members\": [");
    size_t open = 0;
    for (size_t i = 0; i < wheel->member_count && !out->error; i++) {
        bool is_first = open <= wheel->members[i].depth;
        for (; open > wheel->members[i].depth; open--)
            buf_puts(&out->buf, "]}");
        json_item(&out->buf, !is_first, 2);
        open_member(out, &wheel->members[i]);
        json_literal_field(&out->buf, "members", "[");
        open++;
        out_sync(out);
    }
    for (; open; open--)
        buf_puts(&out->buf, "]}");
    buf_putc(&out->buf, ']');
}

static void add_finding(struct buf *out, const struct finding *finding)
{
    const struct finding_kind *kind = finding_kind(finding->id);
    buf_printf(out, "{\"id\": \"%s\", \"level\": \"%s\"", kind->name, level_name(kind->level));
    json_nullable_field(out, "member", finding->member);
    json_nullable_field(out, "subject", finding->subject);
    json_nullable_field(out, "old", finding->old);
    json_nullable_field(out, "new", finding->new);
    json_string_field(out, "message", finding_message(finding));
    json_field_unless_empty(out, "group", finding->group);
    add_span_field(out, "lines", finding->new_lines);
    add_span_field(out, "old_lines", finding->old_lines);
    json_bool_field(out, "accepted", finding->accepted);
    if (finding->wheel.ptr || finding->target_count) {
        json_nullable_field(out, "wheel", finding->wheel);
        json_strings_field(out, "targets", finding->targets, finding->target_count);
    }
    buf_putc(out, '}');
}

void json_findings_field(struct out *out, const struct finding *findings, size_t count)
{
    buf_puts(&out->buf, ",\n \"findings\": [");
    for (size_t i = 0; i < count; i++) {
        json_item(&out->buf, i, 2);
        add_finding(&out->buf, &findings[i]);
        out_sync(out);
    }
    buf_putc(&out->buf, ']');
}

static void add_fold(struct out *out, const struct fold *fold)
{
    static const char *const kinds[] = {"edit", "line", "reformatted", "line-endings"};
    struct buf *buf = &out->buf;
    buf_printf(buf, "{\"kind\": \"%s\"", kinds[fold->kind]);
    json_nullable_field(buf, "old", fold->old);
    json_nullable_field(buf, "new", fold->new);
    json_number_field(buf, "count", fold->count);
    json_number_field(buf, "members", fold->members);
    json_literal_field(buf, "example", "{\"member\": ");
    json_string(buf, fold->example_member);
    json_key(buf, "hunk");
    add_hunk(out, &fold->example);
    buf_puts(buf, "}}");
}

static void add_move(struct buf *out, const struct move *move)
{
    buf_printf(out, "{\"edited\": %s", move->edited ? "true" : "false");
    json_field_unless_empty(out, "name", move->name);
    json_field_unless_empty(out, "old_name", move->old_name);
    json_string_field(out, "old_path", move->paths[OLD]);
    add_span_field(out, "old_lines", move->lines[OLD]);
    json_string_field(out, "new_path", move->paths[NEW]);
    add_span_field(out, "new_lines", move->lines[NEW]);
    buf_putc(out, '}');
}

void json_wheel_side(struct buf *out, const struct wheel_side *side)
{
    if (!side->present) {
        buf_puts(out, "null");
        return;
    }
    buf_puts(out, "{\"path\": ");
    json_string(out, side->path);
    json_string_field(out, "name", side->name);
    json_string_field(out, "version", side->version);
    json_strings_field(out, "tags", side->tags, side->tag_count);
    json_number_field(out, "size", side->size);
    json_digest_field(out, side->has_digest ? &side->digest : NULL);
    json_string_field(out, "mode", str_from(git_mode(side->executable)));
    json_field_unless_empty(out, "problem", side->problem);
    buf_putc(out, '}');
}

static void add_wheel(struct out *out, const struct wheel_report *wheel)
{
    struct buf *buf = &out->buf;
    buf_printf(buf, "{\"status\": \"%s\"", wheel_status_name(wheel->status));
    json_key(buf, "old");
    json_wheel_side(buf, &wheel->old);
    json_key(buf, "new");
    json_wheel_side(buf, &wheel->new);
    json_strings_field(buf, "notes", wheel->notes.items, wheel->notes.len);
    json_number_field(buf, "unchanged", wheel->unchanged);
    size_t folded = 0;
    for (size_t i = 0; i < wheel->member_count; i++)
        folded += wheel->members[i].depth ? 0 : wheel->members[i].folded;
    json_number_field(buf, "foldable", folded);
    json_findings_field(out, wheel->findings.items, wheel->findings.len);
    add_members_field(out, wheel);
    buf_puts(buf, ",\n \"moves\": [");
    for (size_t i = 0; i < wheel->move_count; i++) {
        json_item(buf, i, 2);
        add_move(buf, &wheel->moves[i]);
    }
    buf_puts(buf, "],\n \"folds\": [");
    for (size_t i = 0; i < wheel->fold_count; i++) {
        json_item(buf, i, 2);
        add_fold(out, &wheel->folds[i]);
    }
    buf_puts(buf, "]}");
}

void render_json(struct out *out, const struct report *report, const struct render_options *options)
{
    (void)options;
    buf_puts(&out->buf, "{\"schema\": 1");
    json_field_unless_empty(&out->buf, "title", report->title);
    json_findings_field(out, report->findings, report->finding_count);
    json_field_unless_empty(&out->buf, "left_out", report->left_out);
    json_literal_field(&out->buf, "wheels", "[");
    for (size_t i = 0; i < report->wheel_count; i++) {
        json_item(&out->buf, i, 0);
        add_wheel(out, &report->wheels[i]);
    }
    buf_puts(&out->buf, "]}\n");
}
