/* --format=numstat: the lines of `git diff --numstat`. */
#include "render/formats.h"
#include "render/git_syntax.h"

static void add_name(struct buf *out, const struct member_change *change)
{
    struct str old = change->old.path, new = change->new.path;
    if (change->status != MEMBER_RENAMED) {
        git_add_path(out, member_change_path(change), QUOTE_TO_ASCII);
    } else if (git_path_needs_quotes(old, QUOTE_TO_ASCII) ||
               git_path_needs_quotes(new, QUOTE_TO_ASCII)) {
        git_add_path(out, old, QUOTE_TO_ASCII);
        buf_puts(out, " => ");
        git_add_path(out, new, QUOTE_TO_ASCII);
    } else {
        git_add_rename(out, old, new, "=>");
    }
}

static void add_member(struct buf *out, const struct member_change *change)
{
    if (change->body.kind == BODY_TEXT)
        buf_printf(out, "%zu\t%zu\t", change->added, change->deleted);
    else
        buf_puts(out, "-\t-\t");
    add_name(out, change);
    buf_putc(out, '\n');
}

/* With no members to count, it gets git's line for a binary file rather than silence. */
static void add_unreadable(struct buf *out, const struct wheel_side *side)
{
    if (!side->problem.len)
        return;
    buf_puts(out, "-\t-\t");
    git_add_path(out, side->path, QUOTE_TO_ASCII);
    buf_putc(out, '\n');
}

void render_numstat(struct out *out, const struct report *report,
                    const struct render_options *options)
{
    (void)options;
    for (size_t i = 0; i < report->wheel_count; i++) {
        const struct wheel_report *wheel = &report->wheels[i];
        add_unreadable(&out->buf, wheel->new.problem.len ? &wheel->new : &wheel->old);
        for (size_t j = 0; j < wheel->member_count; j++) {
            if (member_change_is_listed_flat(&wheel->members[j]))
                add_member(&out->buf, &wheel->members[j]);
            out_sync(out);
        }
    }
}
