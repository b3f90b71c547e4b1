/* --format=json, as docs/schema.json describes it. Nothing is shortened. */
#include "render/escape.h"
#include "render/formats.h"
#include "render/git_syntax.h"
#include "render/reader/labels.h"

static void add_code_point(struct buf *out, int32_t code)
{
    size_t named = code < 0x80 ? str_find_byte(STR("\b\t\n\f\r"), (char)code) : STR_NOT_FOUND;
    if (named != STR_NOT_FOUND)
        buf_printf(out, "\\%c", "btnfr"[named]);
    else if (code > 0xffff)
        buf_printf(out, "\\u%04x\\u%04x", 0xd800 + ((code - 0x10000) >> 10),
                   0xdc00 + (code & 0x3ff));
    else
        buf_printf(out, "\\u%04x", code);
}

static void add_printable(struct buf *out, struct str run)
{
    char *start = buf_reserve(out, 2 * run.len), *next = start;
    for (size_t i = 0; i < run.len; i++) {
        if (run.ptr[i] == '"' || run.ptr[i] == '\\')
            *next++ = '\\';
        *next++ = run.ptr[i];
    }
    out->len += (size_t)(next - start);
}

/* A byte that is not UTF-8 becomes a lone surrogate, as in Python's "surrogateescape". */
static void add_escaped(struct buf *out, struct str text)
{
    for (add_printable(out, take_printable(&text)); text.len;
         add_printable(out, take_printable(&text))) {
        struct character character = take_character(&text);
        if (character.code < 0)
            add_code_point(out, 0xdc00 + (uint8_t)character.bytes.ptr[0]);
        else if (character.visible && character.code != '\t')
            buf_add(out, character.bytes);
        else
            add_code_point(out, character.code);
    }
}

static void add_string(struct buf *out, struct str text)
{
    buf_putc(out, '"');
    add_escaped(out, text);
    buf_putc(out, '"');
}

/* The field functions follow an earlier field: each object spells out its first one. */
static void add_key(struct buf *out, const char *key)
{
    buf_puts(out, ", \"");
    buf_puts(out, key);
    buf_puts(out, "\": ");
}

static void add_literal_field(struct buf *out, const char *key, const char *literal)
{
    add_key(out, key);
    buf_puts(out, literal);
}

static void add_string_field(struct buf *out, const char *key, struct str text)
{
    add_key(out, key);
    add_string(out, text);
}

static void add_nullable_field(struct buf *out, const char *key, struct str text)
{
    if (text.ptr)
        add_string_field(out, key, text);
    else
        add_literal_field(out, key, "null");
}

static void add_field_unless_empty(struct buf *out, const char *key, struct str text)
{
    add_nullable_field(out, key, text.len ? text : STR_NONE);
}

static void add_bool_field(struct buf *out, const char *key, bool value)
{
    add_literal_field(out, key, value ? "true" : "false");
}

static void add_number_field(struct buf *out, const char *key, uint64_t value)
{
    add_key(out, key);
    buf_add_u64(out, value);
}

static void add_number_field_if(struct buf *out, const char *key, uint64_t value, bool known)
{
    if (known)
        add_number_field(out, key, value);
    else
        add_literal_field(out, key, "null");
}

static void add_strings_field(struct buf *out, const char *key, const struct str *texts,
                              size_t count)
{
    add_literal_field(out, key, "[");
    for (size_t i = 0; i < count; i++) {
        buf_puts(out, i ? ", " : "");
        add_string(out, texts[i]);
    }
    buf_putc(out, ']');
}

/* Each item of a long array has a line of its own, for grep. */
static void start_item(struct buf *out, size_t index, size_t depth)
{
    buf_puts(out, index ? ",\n" : "\n");
    buf_fill(out, ' ', depth);
}

static void add_hunk(struct out *out, const struct hunk *hunk)
{
    struct buf *buf = &out->buf;
    buf_puts(buf, "{\"header\": \"");
    git_add_hunk_range(buf, hunk);
    buf_puts(buf, hunk->function.len ? " " : "");
    add_escaped(buf, hunk->function);
    buf_puts(buf, "\", \"lines\": [");
    for (size_t i = 0; i < hunk->line_count; i++) {
        const struct line *line = &hunk->lines[i];
        start_item(buf, i, 4);
        buf_putc(buf, '"');
        buf_putc(buf, line->origin);
        add_escaped(buf, line_text(line));
        buf_putc(buf, '"');
        if (line->no_newline) {
            start_item(buf, 1, 4);
            add_string(buf, STR(NO_NEWLINE_MARKER));
        }
        out_sync(out);
    }
    buf_puts(buf, "]}");
}

static void add_hunks_field(struct out *out, const struct hunks *hunks)
{
    add_literal_field(&out->buf, "hunks", "[");
    for (size_t i = 0; i < hunks->len; i++) {
        start_item(&out->buf, i, 3);
        add_hunk(out, &hunks->items[i]);
    }
    buf_putc(&out->buf, ']');
}

static void add_member_side(struct buf *out, const char *key, const struct member_side *side)
{
    if (!side->path.ptr) {
        add_literal_field(out, key, "null");
        return;
    }
    add_key(out, key);
    buf_printf(out, "{\"mode\": \"%s\"", git_mode(side->executable));
    add_number_field(out, "size", side->size);
    add_literal_field(out, "sha256", side->has_digest ? "\"" : "null");
    if (side->has_digest) {
        buf_add_hex(out, side->digest.bytes, sizeof side->digest.bytes);
        buf_putc(out, '"');
    }
    add_field_unless_empty(out, "problem", side->problem);
    buf_putc(out, '}');
}

static void add_view(struct out *out, const struct member_change *change)
{
    if (!change->body.label.len) {
        add_literal_field(&out->buf, "view", "null");
        return;
    }
    add_literal_field(&out->buf, "view", "{\"label\": ");
    add_string(&out->buf, change->body.label);
    add_hunks_field(out, &change->body.hunks);
    buf_putc(&out->buf, '}');
}

static void add_member(struct out *out, const struct member_change *change)
{
    struct buf *buf = &out->buf;
    buf_printf(buf, "{\"status\": \"%s\"", member_status_name(change->status));
    add_nullable_field(buf, "old_path", change->old.path);
    add_nullable_field(buf, "new_path", change->new.path);
    add_bool_field(buf, "binary", change->body.kind == BODY_BINARY);
    add_bool_field(buf, "compared", change->body.kind != BODY_NOT_COMPARED);
    add_number_field_if(buf, "added", change->added, change->body.kind == BODY_TEXT);
    add_number_field_if(buf, "deleted", change->deleted, change->body.kind == BODY_TEXT);
    add_number_field(buf, "folded", change->folded);
    add_number_field_if(buf, "similarity", change->similarity, change->status == MEMBER_RENAMED);
    add_member_side(buf, "old", &change->old);
    add_member_side(buf, "new", &change->new);
    add_field_unless_empty(buf, "note", change->note);
    add_field_unless_empty(buf, "hidden_by", change->hidden_by);
    add_bool_field(buf, "filtered", change->filtered);
    add_field_unless_empty(buf, "shared_by", change->shared_by);
    add_view(out, change);
    add_hunks_field(out, change->body.label.len ? &(struct hunks){0} : &change->body.hunks);
    buf_putc(buf, '}');
}

static void add_finding(struct buf *out, const struct finding *finding)
{
    const struct finding_kind *kind = finding_kind(finding->id);
    buf_printf(out, "{\"id\": \"%s\", \"level\": \"%s\"", kind->name, level_name(kind->level));
    add_nullable_field(out, "member", finding->member);
    add_nullable_field(out, "subject", finding->subject);
    add_nullable_field(out, "old", finding->old);
    add_nullable_field(out, "new", finding->new);
    add_string_field(out, "message", finding_message(finding));
    add_field_unless_empty(out, "group", finding->group);
    buf_putc(out, '}');
}

static void add_fold(struct out *out, const struct fold *fold)
{
    static const char *const kinds[] = {"edit", "line", "reformatted", "line-endings"};
    struct buf *buf = &out->buf;
    buf_printf(buf, "{\"kind\": \"%s\"", kinds[fold->kind]);
    add_nullable_field(buf, "old", fold->old);
    add_nullable_field(buf, "new", fold->new);
    add_number_field(buf, "count", fold->count);
    add_number_field(buf, "members", fold->members);
    add_literal_field(buf, "example", "{\"member\": ");
    add_string(buf, fold->example_member);
    add_key(buf, "hunk");
    add_hunk(out, &fold->example);
    buf_puts(buf, "}}");
}

static void add_wheel_side(struct buf *out, const char *key, const struct wheel_side *side)
{
    if (!side->present) {
        add_literal_field(out, key, "null");
        return;
    }
    add_literal_field(out, key, "{\"path\": ");
    add_string(out, side->path);
    add_string_field(out, "name", side->name);
    add_string_field(out, "version", side->version);
    add_strings_field(out, "tags", side->tags, side->tag_count);
    add_number_field(out, "size", side->size);
    add_string_field(out, "mode", str_from(git_mode(side->executable)));
    add_field_unless_empty(out, "problem", side->problem);
    buf_putc(out, '}');
}

static void add_wheel(struct out *out, const struct wheel_report *wheel)
{
    struct buf *buf = &out->buf;
    buf_printf(buf, "{\"status\": \"%s\"", wheel_status_name(wheel->status));
    add_wheel_side(buf, "old", &wheel->old);
    add_wheel_side(buf, "new", &wheel->new);
    add_strings_field(buf, "notes", wheel->notes.items, wheel->notes.len);
    add_number_field(buf, "unchanged", wheel->unchanged);
    add_number_field(buf, "foldable", wheel_totals(wheel).folded);
    buf_puts(buf, ",\n \"findings\": [");
    for (size_t i = 0; i < wheel->findings.len; i++) {
        start_item(buf, i, 2);
        add_finding(buf, &wheel->findings.items[i]);
        out_sync(out);
    }
    buf_puts(buf, "],\n \"members\": [");
    for (size_t i = 0; i < wheel->member_count && !out->error; i++) {
        start_item(buf, i, 2);
        add_member(out, &wheel->members[i]);
        out_sync(out);
    }
    buf_puts(buf, "],\n \"folds\": [");
    for (size_t i = 0; i < wheel->fold_count; i++) {
        start_item(buf, i, 2);
        add_fold(out, &wheel->folds[i]);
    }
    buf_puts(buf, "]}");
}

void render_json(struct out *out, const struct report *report, const struct render_options *options)
{
    (void)options;
    buf_puts(&out->buf, "{\"schema\": 1");
    add_field_unless_empty(&out->buf, "title", report->title);
    add_literal_field(&out->buf, "wheels", "[");
    for (size_t i = 0; i < report->wheel_count; i++) {
        start_item(&out->buf, i, 0);
        add_wheel(out, &report->wheels[i]);
    }
    buf_puts(&out->buf, "]}\n");
}
