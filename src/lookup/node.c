#include "lookup/node.h"

#include "compare/nested.h"
#include "run/complain.h"
#include "run/sought.h"

bool open_wheel_read(struct open_wheel *wheel, const struct limits *limits, struct error *error)
{
    const struct wheel_input *input = &wheel->loaded.input;
    struct error cause;
    if (input->problem.len)
        return FAIL(error, "cannot read %.*s: %.*s", STR_ARG(input->path), STR_ARG(input->problem));
    return wheel_open(&wheel->wheel, input->bytes, limits, &cause) ||
           FAIL(error, "cannot read %.*s: %s", STR_ARG(input->path), cause.text);
}

bool open_wheel_named(struct open_wheel *wheel, const char *name, const struct limits *limits)
{
    struct error error;
    return (loaded_wheel_from_name(&wheel->loaded, name, &error) &&
            (wheel->loaded.input.present || FAIL(&error, "%s is no wheel", name)) &&
            open_wheel_read(wheel, limits, &error)) ||
           !complain("%s", error.text);
}

void open_wheel_close(struct open_wheel *wheel)
{
    wheel_close(&wheel->wheel);
    loaded_wheel_release(&wheel->loaded);
    *wheel = (struct open_wheel){0};
}

struct node node_make(const struct wheel *archive, const struct member *member, struct node *outer)
{
    struct node node = {.archive = archive, .member = member, .outer = outer};
    if (member && outer) {
        buf_add(&node.path, buf_str(&outer->path));
        buf_puts(&node.path, NESTED_SEPARATOR);
    }
    if (member)
        buf_add(&node.path, member->path);
    return node;
}

void node_read(struct node *node, const struct limits *limits)
{
    if (node->content.state == CONTENT_ABSENT)
        content_read_bytes(&node->content, node->member, limits);
}

const struct wheel *node_enter(struct node *node, const struct limits *limits)
{
    node_read(node, limits);
    if (node->content.kind.archive == ARCHIVE_NONE)
        return NULL;
    unsigned depth = 0;
    struct node *outermost = node;
    for (; outermost->outer; depth++)
        outermost = outermost->outer;
    if (!depth)
        node->budget = nested_budget(node->archive, node->member, limits);
    nested_open(&node->nested, node->member, &node->content, depth, &outermost->budget, limits);
    if (node->nested.state != NESTED_OPEN)
        return NULL;
    if (node->content.kind.archive == ARCHIVE_ZIP)
        add_text_around_zip(&node->around, node->content.bytes);
    return &node->nested.wheel;
}

struct str node_own_bytes(const struct node *node)
{
    return node->nested.state == NESTED_OPEN ? buf_str(&node->around) : node->content.bytes;
}

bool node_is_binary(const struct node *node)
{
    return node->nested.state == NESTED_OPEN ? bytes_are_binary(buf_str(&node->around))
                                             : node->content.kind.binary;
}

const char *node_refusal(const struct node *node)
{
    if (node->content.state == CONTENT_UNREADABLE)
        return node->content.problem;
    enum nested_state state = node->nested.state;
    return state == NESTED_NONE || state == NESTED_OPEN ? NULL : node->nested.problem.text;
}

bool node_is_selected(const struct node *node, struct globs globs)
{
    while (node && globs.len && !globs_match(globs, buf_str(&node->path)))
        node = node->outer;
    return node;
}

void node_release(struct node *node)
{
    nested_close(&node->nested);
    content_release(&node->content);
    buf_release(&node->around);
    buf_release(&node->path);
}

struct node *trail_push(struct trail *trail, const struct wheel *archive,
                        const struct member *member)
{
    trail->nodes[trail->len] = node_make(archive, member, trail_end(trail));
    return &trail->nodes[trail->len++];
}

/* The member that `*rest` is, or starts with as an archive, which is then taken from it. */
static const struct member *take_exact(const struct wheel *archive, struct str *rest)
{
    for (size_t end = rest->len; end; end--) {
        struct str after = str_skip(*rest, end);
        const struct member *member = !after.len || str_eat(&after, STR(NESTED_SEPARATOR))
                                          ? wheel_find(archive, str_head(*rest, end))
                                          : NULL;
        if (member) {
            *rest = after;
            return member;
        }
    }
    return NULL;
}

/* The same for a glob, with a message unless it fits one member and has a wildcard. */
static const struct member *take_fitting(const struct wheel *archive, struct str *rest)
{
    enum {
        MOST_NAMED = 5
    };
    char *glob = str_dup(str_head(*rest, str_find(*rest, STR(NESTED_SEPARATOR))));
    *rest = str_skip(*rest, strlen(glob) + strlen(NESTED_SEPARATOR));
    struct sought sought = {SOUGHT_MEMBER, glob};
    const struct member *fitting = NULL;
    struct buf names = {0};
    size_t count = 0;
    for (size_t i = 0; i < archive->member_count; i++) {
        if (!sought_offer(&sought, archive->members[i].path))
            continue;
        fitting = &archive->members[i];
        if (count++ < MOST_NAMED)
            buf_printf(&names, "%s%.*s", count > 1 ? ", " : "", STR_ARG(fitting->path));
    }
    if (sought_finish(&sought) && (count > 1 || !strpbrk(glob, "*?["))) {
        complain("'%s' is not the path of a member; it fits %s%s", glob, buf_cstr(&names),
                 count > MOST_NAMED ? " and more" : "");
        fitting = NULL;
    }
    buf_release(&names);
    free(glob);
    return fitting;
}

bool trail_find(struct trail *trail, const struct open_wheel *wheel, const char *path,
                const struct limits *limits)
{
    struct str rest = str_from(path);
    str_eat(&rest, STR("./"));
    const struct wheel *archive = &wheel->wheel;
    struct node *node;
    do {
        const struct member *member = take_exact(archive, &rest);
        if (!member)
            member = take_fitting(archive, &rest);
        if (!member)
            return false;
        node = trail_push(trail, archive, member);
        if (!rest.len)
            return true;
        archive = node_enter(node, limits);
    } while (archive);
    const char *why = node_refusal(node);
    return !complain("cannot open %s in %.*s: %s", buf_cstr(&node->path),
                     STR_ARG(wheel->loaded.input.path), why ? why : "it is no zip or tar archive");
}

void trail_release(struct trail *trail)
{
    while (trail->len)
        node_release(&trail->nodes[--trail->len]);
}
