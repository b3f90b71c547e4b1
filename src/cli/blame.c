/* git whl blame: the release and the commit that brought each line of a member. */
#include "lookup/blame.h"

#include "cli/commands.h"
#include "cli/viewer.h"
#include "lookup/naming.h"

static bool print_blame(struct viewer *viewer)
{
    const struct arguments *arguments = viewer->run.arguments;
    const char *member = viewer_member_operand(viewer, "blame");
    const char *name =
        member ? wheel_name_resolve(arguments->operands.items[0], arguments, &viewer->run.arena)
               : NULL;
    if (!name)
        return false;
    struct blame blame;
    bool is_whole = blame_member(&blame, name, member, &viewer->options);
    bool as_json = arguments_has(arguments, OPTION_BLAME_FORMAT);
    if (as_json && (is_whole || blame.lines.len))
        render_blame_json(viewer_out(viewer), &blame);
    else if (blame.lines.len)
        render_blame(viewer_out(viewer), &blame, &viewer->style);
    blame_release(&blame);
    return is_whole;
}

int command_blame(const struct arguments *arguments)
{
    return viewer_run(arguments, print_blame);
}
