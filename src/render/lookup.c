#include "render/lookup.h"

#include <stdio.h>

#include "render/escape.h"
#include "render/json/syntax.h"

static void end_color(struct buf *out, const char *color)
{
    buf_puts(out, *color ? "\033[m" : "");
}

static void add_path(struct buf *out, struct str path, const struct lookup_style *style)
{
    buf_puts(out, style->colors[GREP_FILENAME]);
    if (style->nul_ends && !style->for_reader)
        buf_add(out, path);
    else
        git_add_path(out, path, style->quoting);
    end_color(out, style->colors[GREP_FILENAME]);
}

void render_path_line(struct buf *out, struct str path, const struct lookup_style *style)
{
    add_path(out, path, style);
    buf_putc(out, style->nul_ends ? '\0' : '\n');
}

void render_member_facts(struct buf *out, const struct member_side *member)
{
    buf_printf(out, "%s %9llu ", git_mode(member->executable), (unsigned long long)member->size);
    if (member->has_digest)
        buf_add_hex(out, member->digest.bytes, sizeof member->digest.bytes);
    else
        buf_fill(out, '?', 2 * sizeof member->digest.bytes);
    buf_putc(out, '\t');
}

static void add_text(struct buf *out, struct str text, const char *color,
                     const struct lookup_style *style)
{
    buf_puts(out, color);
    (style->for_reader ? escape_text : buf_add)(out, text);
    end_color(out, color);
}

void render_member_line(struct buf *out, struct str line, const struct str *matches, size_t count,
                        const struct lookup_style *style)
{
    line = style->for_reader ? without_cr(line) : line;
    size_t done = 0;
    for (const struct str *match = matches; count; match++, count--) {
        size_t at = (size_t)(match->ptr - line.ptr), end = character_start(line, at + match->len);
        size_t start = max_size(character_start(line, at), done);
        if (end <= start)
            continue;
        add_text(out, str_skip(str_head(line, start), done), "", style);
        add_text(out, str_skip(str_head(line, end), start), style->colors[GREP_MATCH], style);
        done = end;
    }
    add_text(out, str_skip(line, done), "", style);
    buf_putc(out, '\n');
}

static void add_separator(struct buf *out, const struct lookup_style *style)
{
    if (style->nul_ends)
        buf_putc(out, '\0');
    else
        add_text(out, STR(":"), style->colors[GREP_SEPARATOR], style);
}

void render_grep_place(struct buf *out, struct str path, uint64_t number,
                       const struct lookup_style *style)
{
    add_path(out, path, style);
    add_separator(out, style);
    if (!number)
        return;
    buf_puts(out, style->colors[GREP_LINE_NUMBER]);
    buf_add_u64(out, number);
    end_color(out, style->colors[GREP_LINE_NUMBER]);
    add_separator(out, style);
}

void render_binary_match(struct buf *out, struct str path, const struct lookup_style *style)
{
    buf_puts(out, "Binary file ");
    add_path(out, path, style);
    buf_puts(out, " matches\n");
}

static void add_column(struct buf *out, struct str text, size_t width)
{
    escape_text(out, text);
    buf_fill(out, ' ', 1 + width - escaped_width(text));
}

/* As in git, the member's path is a column only if it has had another. */
void render_blame(struct out *out, const struct blame *blame, const struct lookup_style *style)
{
    const struct blamed_line *lines = blame->lines.items;
    size_t commit_width = strlen("0000000"), member_width = 0, version_width = 0;
    bool was_renamed = false;
    for (size_t i = 0; i < blame->lines.len; i++) {
        const struct origin *origin = lines[i].origin;
        commit_width = max_size(commit_width, origin->short_commit.len);
        member_width = max_size(member_width, escaped_width(origin->member));
        version_width = max_size(version_width, escaped_width(origin->version));
        was_renamed |= !str_eq(origin->member, lines[0].origin->member);
    }
    int digits = snprintf(NULL, 0, "%zu", blame->lines.len);
    for (size_t i = 0; i < blame->lines.len && !out->error; i++) {
        const struct origin *origin = lines[i].origin;
        bool is_committed = origin->commit.ptr;
        add_column(&out->buf, is_committed ? origin->short_commit : STR("0000000"), commit_width);
        if (was_renamed)
            add_column(&out->buf, origin->member, member_width);
        buf_putc(&out->buf, '(');
        add_column(&out->buf, origin->version, version_width);
        buf_printf(&out->buf, "%-10s %*zu) ", is_committed ? origin->date.ptr : "not yet", digits,
                   i + 1);
        render_member_line(&out->buf, lines[i].text, NULL, 0, style);
        out_sync(out);
    }
}

void render_blame_json(struct out *out, const struct blame *blame)
{
    buf_puts(&out->buf, "{\"lines\": [");
    for (size_t i = 0; i < blame->lines.len && !out->error; i++) {
        const struct blamed_line *line = &blame->lines.items[i];
        json_item(&out->buf, i, 1);
        buf_puts(&out->buf, "{\"version\": ");
        json_string(&out->buf, line->origin->version);
        json_nullable_field(&out->buf, "commit", line->origin->commit);
        json_string_field(&out->buf, "wheel", line->origin->wheel);
        json_string_field(&out->buf, "member", line->origin->member);
        json_string_field(&out->buf, "text", without_cr(line->text));
        buf_putc(&out->buf, '}');
        out_sync(out);
    }
    buf_puts(&out->buf, "]}\n");
}
