/* git whl cat: the bytes of one member. */
#include "cli/commands.h"
#include "cli/viewer.h"

struct copying {
    struct viewer *viewer;
    struct buf line; /* for a reader: as much of the current one as has come */
};

static void print_line(struct copying *copying)
{
    struct out *out = viewer_out(copying->viewer);
    render_member_line(&out->buf, buf_str(&copying->line), NULL, 0, &copying->viewer->style);
    out_sync(out);
    copying->line.len = 0;
}

static void copy_piece(void *context, struct str piece)
{
    enum {
        LONGEST_LINE = 1 << 20
    };
    struct copying *copying = context;
    if (!copying->viewer->style.for_reader)
        viewer_print(copying->viewer, piece);
    while (copying->viewer->style.for_reader && piece.len && !copying->viewer->run.out.error) {
        struct str part;
        bool ends = str_cut(piece, '\n', &part, &piece);
        buf_add(&copying->line, part);
        if (ends || copying->line.len > LONGEST_LINE)
            print_line(copying);
    }
}

static bool copy_member(struct viewer *viewer, const struct open_wheel *wheel, struct node *node)
{
    struct copying copying = {viewer};
    const char *problem = member_stream(node->member, copy_piece, &copying);
    if (copying.line.len)
        print_line(&copying);
    buf_release(&copying.line);
    return !problem || !complain("cannot read %s in %.*s: %s", buf_cstr(&node->path),
                                 STR_ARG(wheel->loaded.input.path), problem);
}

static bool cat(struct viewer *viewer)
{
    const char *member = viewer_member_operand(viewer, "cat");
    struct open_wheel wheel = {0};
    struct trail trail = {0};
    bool copied = member &&
                  viewer_open_wheel(viewer, viewer->run.arguments->operands.items[0], &wheel) &&
                  trail_find(&trail, &wheel, member, &viewer->options.lines.limits) &&
                  copy_member(viewer, &wheel, trail_end(&trail));
    trail_release(&trail);
    open_wheel_close(&wheel);
    return copied;
}

int command_cat(const struct arguments *arguments)
{
    return viewer_run(arguments, cat);
}
