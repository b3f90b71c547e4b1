/* git whl ls: the members of one wheel. */
#include "cli/commands.h"
#include "cli/viewer.h"

static const char *describe(void *context, const struct node *node, unsigned worker,
                            struct buf *out)
{
    (void)worker;
    const struct viewer *viewer = context;
    const struct content *content = &node->content;
    bool is_long = arguments_has(viewer->run.arguments, OPTION_LONG);
    bool is_readable = content->state != CONTENT_UNREADABLE;
    if (is_long) {
        struct member_side facts = {
            .size = is_readable ? content->size : node->member->size,
            .executable = node->member->executable,
            .has_digest = is_readable,
            .digest = content->state == CONTENT_WHOLE ? sha256_of(content->bytes) : content->digest,
        };
        render_member_facts(out, &facts);
    }
    render_path_line(out, buf_str(&node->path), &viewer->style);
    return is_long && !is_readable ? content->problem : NULL;
}

static bool print(void *viewer, struct str text)
{
    return viewer_print(viewer, text);
}

static bool list(struct viewer *viewer)
{
    struct open_wheel wheel = {0};
    bool listed = viewer_open_wheel(viewer, viewer->run.arguments->operands.items[0], &wheel);
    if (listed) {
        struct sought_members sought = sought_members_of(viewer->options.member_globs);
        listed =
            walk_wheel(&(struct walk){&viewer->options, &sought, describe, print, viewer}, &wheel);
        listed &= sought_members_finish(&sought);
    }
    open_wheel_close(&wheel);
    return listed;
}

int command_ls(const struct arguments *arguments)
{
    if (arguments->operands.len != 1)
        return complain("ls takes one wheel, and member globs after '--'; see 'git whl ls --help'");
    return viewer_run(arguments, list);
}
