/* --format=patch: what `git apply` needs to turn the unpacked old wheel into the new one. */
#include <zlib.h>

#include "render/escape.h"
#include "render/formats.h"
#include "render/git_syntax.h"

static void add_hunk(struct out *out, const struct hunk *hunk)
{
    struct buf *buf = &out->buf;
    git_add_hunk_range(buf, hunk);
    if (hunk->function.len)
        buf_putc(buf, ' ');
    buf_add(buf, hunk->function);
    buf_putc(buf, '\n');
    for (size_t i = 0; i < hunk->line_count; i++) {
        const struct line *line = &hunk->lines[i];
        buf_putc(buf, line->origin);
        buf_add(buf, line_text(line));
        buf_putc(buf, '\n');
        if (line->no_newline)
            buf_puts(buf, NO_NEWLINE_MARKER "\n");
        out_sync(out);
    }
}

/* Git calls a hunk that changes nothing corrupt, so a patch with a gap cannot be half applied. */
static void add_refusal(struct buf *out, const struct file_header *header, const char *cause,
                        struct str detail)
{
    git_add_file_header(out, header);
    git_add_file_names(out, header);
    buf_printf(out, "@@ -1 +1 @@\n This change is missing from the patch: %s", cause);
    escape_text(out, detail);
    buf_putc(out, '\n');
}

static void add_blob_id(struct buf *out, const struct member_side *side)
{
    if (side->path.ptr)
        git_add_blob_id(out, side->bytes, DIGEST_SHA1);
    else
        buf_fill(out, '0', (size_t)2 * SHA1_DIGEST_SIZE);
}

enum {
    LITERAL_LINE_BYTES = 52
};

/* A letter for the length, then five base-85 digits for every four bytes. */
static void add_literal_line(struct buf *out, const uint8_t *bytes, size_t count)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                 "abcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~";
    buf_putc(out, (char)(count <= 26 ? 'A' + count - 1 : 'a' + count - 27));
    for (size_t at = 0; at < count; at += 4) {
        uint32_t value = 0;
        for (size_t i = at; i < at + 4; i++)
            value = value << 8 | (i < count ? bytes[i] : 0);
        char group[5];
        for (size_t i = sizeof group; i-- > 0; value /= 85)
            group[i] = digits[value % 85];
        buf_add(out, (struct str){group, sizeof group});
    }
    buf_putc(out, '\n');
}

static void add_literal(struct out *out, struct str bytes)
{
    uLongf size = compressBound(bytes.len);
    uint8_t *packed = xmalloc(size);
    if (compress2(packed, &size, (const Bytef *)bytes.ptr, bytes.len, Z_BEST_SPEED) != Z_OK)
        fatal("out of memory");
    buf_printf(&out->buf, "literal %zu\n", bytes.len);
    for (size_t at = 0; at < size; at += LITERAL_LINE_BYTES) {
        add_literal_line(&out->buf, packed + at, min_size(size - at, LITERAL_LINE_BYTES));
        out_sync(out);
    }
    buf_putc(&out->buf, '\n');
    free(packed);
}

static void add_binary(struct out *out, const struct member_change *change)
{
    const struct member_side *old = &change->old, *new = &change->new;
    buf_puts(&out->buf, "index ");
    add_blob_id(&out->buf, old);
    buf_puts(&out->buf, "..");
    add_blob_id(&out->buf, new);
    if (old->path.ptr && new->path.ptr && old->executable == new->executable)
        buf_printf(&out->buf, " %s", git_mode(new->executable));
    buf_puts(&out->buf, "\nGIT binary patch\n");
    add_literal(out, new->bytes);
    add_literal(out, old->bytes);
}

static bool has_bytes(const struct member_side *side)
{
    return !side->path.ptr || (!side->problem.len && side->bytes.len == side->size);
}

/* Whether the file header says all there is to say. */
static bool needs_no_body(const struct member_change *change)
{
    if (change->body.kind == BODY_TEXT)
        return !change->added && !change->deleted;
    return member_sides_alike(&change->old, &change->new);
}

static void add_member(struct out *out, const struct member_change *change)
{
    struct file_header header = file_header_of(change, QUOTE_TO_ASCII);
    if (needs_no_body(change)) {
        /* Under -w there may be nothing left, and git takes a bare "diff --git" for damage. */
        if (change->status != MEMBER_CHANGED || header.old_executable != header.new_executable)
            git_add_file_header(&out->buf, &header);
    } else if (change->body.kind == BODY_TEXT && change->body.hunks.len) {
        git_add_file_header(&out->buf, &header);
        git_add_file_names(&out->buf, &header);
        for (size_t i = 0; i < change->body.hunks.len; i++)
            add_hunk(out, &change->body.hunks.items[i]);
    } else if (has_bytes(&change->old) && has_bytes(&change->new)) {
        git_add_file_header(&out->buf, &header);
        add_binary(out, change);
    } else if (change->hidden_by.len) {
        add_refusal(&out->buf, &header, "hidden by ", change->hidden_by);
    } else {
        add_refusal(&out->buf, &header, "",
                    change->note.len ? change->note : STR("its contents were not kept"));
    }
}

static void add_unreadable(struct buf *out, const struct wheel_side *side)
{
    struct file_header header = {.old = side->path, .new = side->path};
    if (side->problem.len)
        add_refusal(out, &header, "the wheel is unreadable: ", side->problem);
}

/* Git skips free text before a file header. */
static void add_filtered_count(struct buf *out, const struct report *report, bool is_search)
{
    size_t filtered = 0;
    for (size_t i = 0; i < report->wheel_count; i++)
        for (size_t j = 0; j < report->wheels[i].member_count; j++)
            filtered += !report->wheels[i].members[j].depth &&
                        !member_change_is_listed_flat(&report->wheels[i].members[j]);
    if (filtered)
        buf_printf(out, "# Left out by the %s: %zu changed member%s\n",
                   is_search ? "search" : "member globs", filtered, plural(filtered));
}

void render_patch(struct out *out, const struct report *report,
                  const struct render_options *options)
{
    add_filtered_count(&out->buf, report, options->is_search);
    for (size_t i = 0; i < report->wheel_count; i++) {
        const struct wheel_report *wheel = &report->wheels[i];
        add_unreadable(&out->buf, &wheel->old);
        add_unreadable(&out->buf, &wheel->new);
        for (size_t j = 0; j < wheel->member_count && !out->error; j++) {
            if (member_change_is_listed_flat(&wheel->members[j]))
                add_member(out, &wheel->members[j]);
            out_sync(out);
        }
    }
}
