/* Going through the paths inside an archive that a report has no rows for. */
#include "compare/nested.h"

/* NOLINTNEXTLINE(misc-no-recursion): NESTED_MAX_DEPTH bounds it */
bool path_search_run(struct path_search *search, const struct member *member,
                     const struct content *content, unsigned depth)
{
    struct nested nested;
    nested_open(&nested, member, content, depth, &search->budget, search->limits);
    size_t count = nested.state == NESTED_OPEN ? nested.wheel.member_count : 0;
    size_t outside = search->path.len;
    buf_add(&search->path, member->path);
    buf_puts(&search->path, NESTED_SEPARATOR);
    size_t inside = search->path.len;
    bool ended = false;
    for (size_t i = 0; i < count && !ended; i++) {
        buf_add(&search->path, nested.wheel.members[i].path);
        ended = search->ends_it(search->context, buf_str(&search->path));
        search->path.len = inside;
    }
    /* Only now is anything unpacked: names alone mostly tell. */
    for (size_t i = 0; i < count && !ended; i++) {
        struct content inner;
        content_read_bytes(&inner, &nested.wheel.members[i], search->limits);
        ended = path_search_run(search, &nested.wheel.members[i], &inner, depth + 1);
        content_release(&inner);
    }
    search->path.len = outside;
    nested_close(&nested);
    return ended;
}
