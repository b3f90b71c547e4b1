/*
 * Until a diff shows a wheel, only the first bytes of each line are looked at. From then on it is
 * followed exactly, by the counts of its hunks, and ends at the first line that is no part of it.
 */
#include "git/stream/stream.h"

#include "git/stream/line.h"
#include "git/stream/section.h"

/* A longer line is judged by its start, and the rest follows it unseen. */
enum {
    LONGEST_LINE = 64 << 10
};

static void flush_text(struct diff_stream *stream)
{
    if (stream->text.len)
        stream->handler.text(stream->handler.context, stream->text);
    stream->text = STR_NONE;
}

static void pass(struct diff_stream *stream, struct str bytes)
{
    if (stream->holding)
        buf_add(&stream->section, bytes);
    else if (stream->text.len)
        stream->text.len += bytes.len;
    else
        stream->text = bytes;
}

/* A section with no ids is whole without a body; one with ids is not. */
static bool read_section(const struct diff_stream *stream, struct wheel_section *section,
                         struct arena *arena)
{
    struct wheel_change *change = &section->change;
    bool has_body = stream->place == AFTER_HUNK || stream->place == BETWEEN_SECTIONS;
    if ((!has_body && stream->place != IN_HEADER) ||
        !section_header_parse(buf_str(&stream->header), change, arena))
        return false;
    struct str first_line = str_head(section->bytes, str_find_byte(section->bytes, '\n'));
    section->colored = str_ends(first_line, STR("\033[m"));
    return has_body == (change->old.id.len > 0) &&
           (git_file_is_wheel(&change->old) || git_file_is_wheel(&change->new));
}

static void end_section(struct diff_stream *stream)
{
    if (!stream->holding)
        return;
    struct arena arena = {0};
    struct wheel_section section = {
        .bytes = buf_str(&stream->section),
        .graph = str_head(buf_str(&stream->section), stream->graph_size),
        .commit = buf_str(&stream->commit),
        .may_span_commits = stream->began_with_diff,
    };
    if (read_section(stream, &section, &arena))
        stream->handler.wheel(stream->handler.context, &section);
    else
        stream->handler.text(stream->handler.context, section.bytes);
    arena_release(&arena);
    buf_release(&stream->section);
    stream->holding = false;
}

static void end_diff(struct diff_stream *stream)
{
    if (stream->place == OUTSIDE)
        return;
    end_section(stream);
    flush_text(stream);
    stream->handler.diff_end(stream->handler.context);
    stream->place = OUTSIDE;
}

static void add_header_line(struct diff_stream *stream, struct str text)
{
    buf_add(&stream->header, line_trim_end(text));
    buf_putc(&stream->header, '\n');
}

static bool is_section_start(struct str text)
{
    return str_starts(text, STR("diff --git "));
}

static void start_section(struct diff_stream *stream, struct str text, size_t graph_size)
{
    bool may_be_wheel = str_find(text, STR(".whl")) != STR_NOT_FOUND;
    if (stream->place == OUTSIDE && !may_be_wheel && !stream->whole_diffs)
        return;
    end_section(stream);
    flush_text(stream);
    if (stream->place == OUTSIDE)
        stream->handler.diff_start(stream->handler.context);
    stream->holding = may_be_wheel;
    stream->place = IN_HEADER;
    stream->header_rank = 0;
    stream->header.len = 0;
    stream->graph_size = graph_size;
    add_header_line(stream, text);
}

/* Git's standard error comes to the pager too, and Git LFS speaks there in mid-section. */
static bool is_download_notice(struct str text)
{
    return str_starts(text, STR("Downloading "));
}

static bool follow_header(struct diff_stream *stream, struct str text)
{
    unsigned rank = section_header_rank(text);
    if (rank > stream->header_rank) {
        stream->header_rank = rank;
        add_header_line(stream, text);
    } else if (str_starts(text, STR("--- "))) {
        stream->place = AFTER_OLD_NAME;
    } else if (str_starts(text, STR("Binary files "))) {
        stream->place = BETWEEN_SECTIONS;
    } else {
        return is_download_notice(text);
    }
    return true;
}

static bool start_hunk(struct diff_stream *stream, struct str text)
{
    if (!line_hunk_counts(text, &stream->old_lines, &stream->new_lines))
        return false;
    stream->place = IN_HUNK;
    return true;
}

/* Under diff.suppressBlankEmpty, an empty line is context. */
static bool follow_hunk(struct diff_stream *stream, struct str text)
{
    char sign = text.len ? text.ptr[0] : '\0';
    bool is_context = sign == ' ' || sign == '\n';
    bool in_old = is_context || sign == '-', in_new = is_context || sign == '+';
    if ((in_old && !stream->old_lines) || (in_new && !stream->new_lines))
        return false;
    stream->old_lines -= in_old;
    stream->new_lines -= in_new;
    if (!stream->old_lines && !stream->new_lines)
        stream->place = AFTER_HUNK;
    return in_old || in_new || sign == '\\';
}

/* Whether the line continues the current section. */
static bool follow_section(struct diff_stream *stream, struct str text)
{
    switch (stream->place) {
    case IN_HEADER:
        return follow_header(stream, text);
    case AFTER_OLD_NAME:
        if (str_starts(text, STR("+++ ")))
            stream->place = AFTER_NEW_NAME;
        return stream->place == AFTER_NEW_NAME;
    case AFTER_NEW_NAME:
        return start_hunk(stream, text);
    case IN_HUNK:
        return follow_hunk(stream, text);
    case AFTER_HUNK:
        return str_starts(text, STR("\\ No newline")) || start_hunk(stream, text);
    default:
        return false;
    }
}

/* What git prints between two sections. */
static bool is_aside(struct str text)
{
    static const struct str starts[] = {STR_INIT("Submodule "), STR_INIT("  > "), STR_INIT("  < "),
                                        STR_INIT("warning: ")};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (str_starts(text, starts[i]))
            return true;
    return false;
}

/* `text` is the line without its graph, which has `graph_size` bytes. */
static void read_text(struct diff_stream *stream, struct str text, size_t graph_size)
{
    text = line_skip_colors(text);
    if (stream->place != OUTSIDE && follow_section(stream, text))
        return;
    if (is_section_start(text)) {
        start_section(stream, text, graph_size);
    } else if (stream->place != OUTSIDE && is_aside(text)) {
        end_section(stream);
        stream->place = BETWEEN_SECTIONS;
    } else if (stream->place != OUTSIDE || (text.len && ascii_is_alnum(text.ptr[0]))) {
        end_diff(stream);
        struct str id = line_commit_id(text);
        if (id.len) {
            stream->commit.len = 0;
            buf_add(&stream->commit, id);
        }
    }
}

static void read_graph_line(struct diff_stream *stream, struct str line)
{
    size_t width = line_graph_width(line, stream->graph_width ? stream->graph_width : SIZE_MAX);
    if (width) {
        end_diff(stream);
        stream->graph_width = width;
    }
    struct str text = line;
    if (line_skip_graph(&text, stream->graph_width) || is_aside(line) || is_download_notice(line))
        read_text(stream, text, line.len - text.len);
    else
        end_diff(stream);
}

/* A whole line, or at least LONGEST_LINE bytes of one. */
static void take_line(struct diff_stream *stream, struct str bytes)
{
    struct str line = str_head(bytes, LONGEST_LINE);
    if (!stream->begun) {
        stream->begun = true;
        stream->began_with_diff = str_starts(line_skip_colors(line), STR("diff --"));
        if (stream->graph == GRAPH_UNKNOWN)
            stream->graph = line_graph_width(line, 2) ? GRAPH_PRESENT : GRAPH_ABSENT;
    }
    if (stream->graph == GRAPH_PRESENT)
        read_graph_line(stream, line);
    else
        read_text(stream, line, 0);
    pass(stream, bytes);
}

static void take_partial(struct diff_stream *stream)
{
    take_line(stream, buf_str(&stream->partial));
    flush_text(stream);
    stream->partial.len = 0;
}

void diff_stream_feed(struct diff_stream *stream, struct str bytes)
{
    while (bytes.len) {
        const char *newline = memchr(bytes.ptr, '\n', bytes.len);
        struct str piece = str_head(bytes, newline ? (size_t)(newline + 1 - bytes.ptr) : bytes.len);
        bytes = str_skip(bytes, piece.len);
        if (stream->in_long_line) {
            pass(stream, piece);
            stream->in_long_line = !newline;
        } else if (newline && !stream->partial.len) {
            take_line(stream, piece);
        } else {
            flush_text(stream);
            buf_add(&stream->partial, piece);
            stream->in_long_line = !newline && stream->partial.len >= LONGEST_LINE;
            if (newline || stream->in_long_line)
                take_partial(stream);
        }
    }
    flush_text(stream);
}

void diff_stream_finish(struct diff_stream *stream)
{
    if (stream->partial.len)
        take_partial(stream);
    end_diff(stream);
    buf_release(&stream->partial);
    buf_release(&stream->header);
    buf_release(&stream->commit);
}
