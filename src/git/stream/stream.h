/*
 * Finds the wheels in the output of `git log -p` and `git show`, as it arrives. Every byte is
 * handed on once, in order, either as text or as a wheel's section.
 */
#ifndef WHL_GIT_STREAM_STREAM_H
#define WHL_GIT_STREAM_STREAM_H

#include "git/changes.h"

/* Valid during the call. */
struct wheel_section {
    struct str bytes;           /* all of it, as git printed it */
    struct str graph;           /* what --graph put before its first line */
    struct wheel_change change; /* as section_header_parse gives it */
    struct str commit;          /* the last id that opened a line, which nothing vouches for */
    bool colored;
    bool may_span_commits; /* git prints nothing between commits, so their ends cannot be seen */
};

struct stream_handler {
    void (*text)(void *context, struct str bytes);
    void (*wheel)(void *context, const struct wheel_section *section);
    void (*diff_start)(void *context); /* the two come in turn, and enclose every wheel */
    void (*diff_end)(void *context);
    void *context;
};

enum stream_place {
    OUTSIDE, /* of any diff that is being followed */
    IN_HEADER,
    AFTER_OLD_NAME,
    AFTER_NEW_NAME,
    IN_HUNK,
    AFTER_HUNK,
    BETWEEN_SECTIONS,
};

enum graph_use {
    GRAPH_UNKNOWN, /* the first line will tell */
    GRAPH_ABSENT,
    GRAPH_PRESENT,
};

/* Set the first three, and zero the rest. */
struct diff_stream {
    struct stream_handler handler;
    enum graph_use graph;
    bool whole_diffs; /* a diff starts at its first file, not at its first wheel */

    bool begun, began_with_diff;
    size_t graph_width;
    struct buf commit;

    enum stream_place place;
    unsigned header_rank;
    uint64_t old_lines, new_lines; /* still to come in this hunk */

    /* The section that is being held, because it may be a wheel's. */
    bool holding;
    struct buf section, header;
    size_t graph_size;

    struct str text;    /* lines of the current block that are not handed on yet */
    struct buf partial; /* the start of a line whose end has not arrived */
    bool in_long_line;
};

void diff_stream_feed(struct diff_stream *stream, struct str bytes);

/* Hands on what is left, and frees the stream. */
void diff_stream_finish(struct diff_stream *stream);

#endif
