/* A hunk as a reader sees it: numbered lines, their changed words, and long lines shortened. */
#ifndef WHL_RENDER_READER_LAYOUT_H
#define WHL_RENDER_READER_LAYOUT_H

#include "base/buf.h"
#include "diff/align.h"
#include "diff/words.h"
#include "report/report.h"

enum {
    LONG_LINE_BYTES = 3000 /* a longer line is shortened */
};

enum piece_kind {
    PIECE_PLAIN,
    PIECE_CHANGED,
    PIECE_SKIPPED, /* unchanged bytes that are left out */
    PIECE_CUT,     /* bytes that are left out though they hold changes */
};

struct piece {
    enum piece_kind kind;
    struct str text;
};

struct shown_line {
    struct str text; /* without the '\r' of a CRLF, unless that is part of the change */
    uint32_t old_number, new_number; /* 0 on a side that lacks it */
    uint32_t partner; /* the index of the line that it replaces or that replaces it */
    uint32_t first_piece, piece_count; /* with no pieces, `text` is shown as it is */
    char origin;
    uint8_t role; /* enum role */
    bool no_newline;
    bool folded;
};

/* Set the options in a zeroed one, and use it for any number of hunks. */
struct layout {
    bool find_words;   /* in all lines; long ones always get it */
    bool keep_changes; /* leave out only unchanged bytes, because no other format has these lines */

    VEC(struct shown_line) lines;
    VEC(struct piece) pieces;

    struct words words;
    VEC(struct str) texts;
    VEC(uint32_t) partners;
};

/* The result is valid until the next call. */
void layout_hunk(struct layout *layout, const struct hunk *hunk);

/* Lines `first` to `middle` are deleted, and those from there to `end` added. */
struct block {
    size_t first, middle, end;
};

/* The block that starts at line `first`; empty if that is context. */
struct block layout_block(const struct layout *layout, size_t first);

void layout_release(struct layout *layout);

/* What stands in for a piece that is left out. It needs no escaping. */
void label_gap(struct buf *out, const struct piece *piece);

/* The text after "@@": the label of the member's view, if it has one, and the function. */
void label_hunk(struct buf *out, const struct member_change *change, const struct hunk *hunk);

/* The sizes and digests of a member without counts, as a hunk that lives in `arena`. */
struct hunk digest_hunk(const struct member_change *change, struct arena *arena);

#endif
