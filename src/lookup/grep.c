#include "lookup/grep.h"

/* Of a member that is too large to hold, a longer line is searched in parts. */
enum {
    LONGEST_LINE = 32 << 20
};

struct scan {
    const struct grep *grep;
    struct pattern *pattern;
    struct buf path, *out;
    bool is_binary, done;
    uint64_t number;       /* of the last line */
    struct buf unfinished; /* the line at the end of a stream's last piece */
};

static void scan_lines(struct scan *scan, struct str text)
{
    const struct grep *grep = scan->grep;
    struct pattern *pattern = scan->pattern;
    bool is_marked = *grep->style->colors[GREP_MATCH] && !grep->names_only && !scan->is_binary;
    for (struct str line; !scan->done && str_next(&text, '\n', &line);) {
        scan->number++;
        if (!pattern_matches(pattern, line, is_marked))
            continue;
        scan->done = grep->names_only || scan->is_binary;
        if (scan->done) {
            (grep->names_only ? render_path_line
                              : render_binary_match)(scan->out, buf_str(&scan->path), grep->style);
            return;
        }
        render_grep_place(scan->out, buf_str(&scan->path), grep->line_numbers ? scan->number : 0,
                          grep->style);
        render_member_line(scan->out, line, pattern->matches.items, pattern->matches.len,
                           grep->style);
    }
}

static void scan_piece(void *context, struct str piece)
{
    struct scan *scan = context;
    size_t end = str_rfind_byte(piece, '\n');
    if (end == STR_NOT_FOUND)
        end = scan->unfinished.len < LONGEST_LINE ? 0 : piece.len;
    else
        end++;
    if (end) {
        buf_add(&scan->unfinished, str_head(piece, end));
        scan_lines(scan, buf_str(&scan->unfinished));
        scan->unfinished.len = 0;
    }
    buf_add(&scan->unfinished, str_skip(piece, end));
}

const char *grep_node(const struct grep *grep, const struct node *node, unsigned worker,
                      struct buf *out)
{
    const struct content *content = &node->content;
    struct scan scan = {grep, &grep->patterns[worker], .out = out};
    if (content->state == CONTENT_UNREADABLE)
        return content->problem;
    struct str bytes = node_own_bytes(node);
    if (content->state == CONTENT_WHOLE && !pattern_may_occur(scan.pattern, bytes))
        return NULL;
    scan.is_binary = node_is_binary(node);
    buf_printf(&scan.path, "%.*s/%.*s", STR_ARG(grep->wheel), STR_ARG(buf_str(&node->path)));
    const char *problem =
        content->state == CONTENT_HEAD ? member_stream(node->member, scan_piece, &scan) : NULL;
    scan_lines(&scan, content->state == CONTENT_HEAD ? buf_str(&scan.unfinished) : bytes);
    buf_release(&scan.path);
    buf_release(&scan.unfinished);
    return problem;
}
