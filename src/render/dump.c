#include "render/dump.h"

#include "archive/content.h"
#include "base/endings.h"
#include "base/pool.h"
#include "render/escape.h"

enum {
    BATCH_MEMBERS = 512,
    BATCH_BYTES = 16 << 20,
};

struct batch {
    const struct member *members;
    const struct limits *limits;
    struct buf texts[BATCH_MEMBERS];
};

static void add_digest(struct buf *out, const struct sha256 *digest)
{
    buf_puts(out, "sha256 ");
    buf_add_hex(out, digest->bytes, sizeof digest->bytes);
    buf_putc(out, '\n');
}

static void add_sentence(struct buf *out, const char *label, struct str text)
{
    buf_puts(out, label);
    escape_text(out, text);
    buf_putc(out, '\n');
}

static void add_text(struct buf *out, struct str text, const struct sha256 *digest)
{
    bool crlf = endings_of(text) == ENDINGS_CRLF, escaped = false;
    buf_puts(out, crlf ? "text, CRLF\n---\n" : "text\n---\n");
    for (struct str rest = text, line; rest.len;) {
        if (str_cut(rest, '\n', &line, &rest) && crlf)
            line.len--;
        size_t unescaped_end = out->len + line.len + 2;
        add_sentence(out, " ", line);
        escaped |= out->len != unescaped_end;
    }
    if (text.len && !str_ends(text, STR("\n")))
        buf_puts(out, "no newline at the end\n");
    /* An escape looks like the same characters written out, and the digest tells the two apart. */
    if (escaped)
        add_digest(out, digest);
}

static void add_name(struct buf *out, const struct member *member)
{
    struct buf rest = {0};
    struct str project;
    buf_puts(out, "=== ");
    bool versioned = member_unversioned_path(member, &project, &rest);
    if (versioned)
        escape_text(out, project);
    add_sentence(out, "", versioned ? buf_str(&rest) : member->path);
    buf_release(&rest);
}

/* Three lines follow the name, so that the context of a first hunk stays below it. */
static void add_member(struct buf *out, const struct member *member, const struct content *content,
                       const struct limits *limits)
{
    add_name(out, member);
    buf_puts(out, member->executable ? "mode 100755\n" : "mode 100644\n");
    if (content->state == CONTENT_UNREADABLE) {
        buf_printf(out, "unreadable\n---\nwarning: %s\n", content->problem);
    } else if (!content->kind.binary && !content->problem && content->size <= limits->text_bytes) {
        add_text(out, content->bytes, &content->digest);
    } else {
        if (content->kind.binary)
            buf_puts(out, "binary");
        else
            buf_printf(out, "text, not shown: %s",
                       content->problem ? content->problem : "larger than whl.maxTextBytes");
        buf_puts(out, "\n---\nsize ");
        buf_add_u64(out, content->size);
        buf_putc(out, '\n');
        add_digest(out, &content->digest);
    }
    if (content->oddity)
        add_sentence(out, "warning: it ", str_from(content->oddity));
}

static void dump_member(void *context, size_t index, unsigned worker)
{
    (void)worker;
    struct batch *batch = context;
    const struct member *member = &batch->members[index];
    size_t claim = content_memory(member, batch->limits);
    struct content content;
    pool_claim_memory(claim);
    content_read(&content, member, batch->limits);
    add_member(&batch->texts[index], member, &content, batch->limits);
    content_release(&content);
    pool_return_memory(claim);
}

static void dump_members(struct out *out, const struct wheel *wheel, const struct limits *limits,
                         unsigned jobs)
{
    for (size_t next = 0; next < wheel->member_count && !out->error;) {
        struct batch batch = {&wheel->members[next], limits};
        size_t count = 0;
        for (size_t bytes = 0;
             next < wheel->member_count && count < BATCH_MEMBERS && bytes < BATCH_BYTES; count++)
            bytes += content_memory(&wheel->members[next++], limits);
        pool_run(jobs, count, dump_member, &batch);
        for (size_t i = 0; i < count; i++) {
            out_pass(out, buf_str(&batch.texts[i]));
            buf_release(&batch.texts[i]);
        }
    }
}

static void dump_oddities(struct out *out, const struct wheel *wheel)
{
    for (size_t i = 0; i < wheel->oddities.len; i++) {
        const struct oddity *oddity = &wheel->oddities.items[i];
        buf_puts(&out->buf, oddity->kind == ODDITY_UNUSUAL ? "note: " : "warning: ");
        escape_text(&out->buf, oddity->member);
        add_sentence(&out->buf, oddity->member.ptr ? " " : "", oddity->cause);
    }
}

void dump_wheel(struct out *out, const struct wheel_input *input, const struct limits *limits,
                unsigned jobs)
{
    struct wheel wheel = {0};
    struct error error;
    struct sha256 digest = sha256_of(input->bytes);
    if (!input->problem.len && wheel_open(&wheel, input->bytes, limits, &error)) {
        dump_oddities(out, &wheel);
        dump_members(out, &wheel, limits, jobs);
    } else {
        add_sentence(&out->buf, "warning: not readable as a wheel: ",
                     input->problem.len ? input->problem : str_from(error.text));
        if (input->bytes.len && input->bytes.len <= limits->text_bytes &&
            !bytes_are_binary(input->bytes))
            add_text(&out->buf, input->bytes, &digest);
    }
    buf_puts(&out->buf, "=== (archive)\n");
    add_digest(&out->buf, &digest);
    wheel_close(&wheel);
}
