/*
 * What is known of one modified member: its changed lines, and which of them could fold together.
 * Whether they do depends on the rest of the wheel, and is decided in tally.c.
 */
#ifndef WHL_COMPARE_FOLD_MEMBER_DIFF_H
#define WHL_COMPARE_FOLD_MEMBER_DIFF_H

#include "compare/marks/source.h"

enum {
    MIN_REPEATS = 4,        /* the lines that must share an edit before it folds */
    MIN_PROSE_REPEATS = 2,  /* the same, for a whole line of a comment or a docstring */
    MAX_LISTED_BYTES = 400, /* a longer text would not be read in the list of folds */
};

struct changed_line {
    struct line *line;
    uint32_t number;
    uint32_t opposite; /* how many lines of the other side come before its block */
    uint32_t block;    /* counts the runs of changed lines */
    uint32_t zone;     /* as in its source */
    uint32_t partner;  /* the changed line of the other side that stands for it */
    bool folded;
};

struct edit {
    enum fold_kind kind;
    struct str text[2]; /* as in `struct fold` */

    /*
     * Edits with the same `key` vouch for each other. Its first `listed_len` bytes say what
     * changed, and the rest says where: edits that differ only in the rest share an entry in the
     * list of folds.
     */
    struct str key;
    uint32_t listed_len;
    bool in_prose; /* it cannot change what the code does, so less evidence will do */

    uint32_t times;
    struct range lines[2]; /* the changed lines that show it */
    uint32_t tally;        /* for tally.c */
};

/* Changed lines that fold all together or not at all: they do if each of the edits is repeated. */
struct candidate {
    struct range lines[2];
    struct range edits;
    bool refused;
};

struct member_diff {
    struct member_change *change;
    bool code_only;   /* it lists no line of another role */
    bool has_shebang; /* so that the first line stays */
    bool is_aside;    /* tests or translations, whose repeats vouch for nothing else */
    VEC(struct changed_line) lines[2];
    VEC(struct edit) edits;
    VEC(struct candidate) candidates;
};

/* Lists the changed lines of the member's hunks. */
void member_diff_init(struct member_diff *diff, struct member_change *change,
                      const struct source sources[2], bool code_only);
void member_diff_release(struct member_diff *diff);

/*
 * Moves `lines`, which start zeroed, on to the next changed lines that share a block and a zone.
 * Returns one of them, or NULL at the end.
 */
const struct changed_line *member_diff_next_stretch(const struct member_diff *diff,
                                                    struct range lines[2]);

/* Makes a candidate of the lines, and of the edits from `first_edit` on. */
void member_diff_add_candidate(struct member_diff *diff, const struct range lines[2],
                               size_t first_edit);

/* The edit of `times` line ends, from CRLF to LF or the other way. */
struct edit edit_of_line_endings(bool from_crlf, uint32_t times, const struct range lines[2]);
struct edit edit_of_reformatting(const struct range lines[2]);

/* A changed line without its line end. */
static inline struct str changed_text(const struct changed_line *changed)
{
    return without_cr(line_text(changed->line));
}

#endif
