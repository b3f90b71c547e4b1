/*
 * All that a renderer is given. Data only: compare/ fills it in and render/ prints it. Every
 * `struct str` here may hold any bytes of a wheel, so each format escapes all of them.
 */
#ifndef WHL_REPORT_REPORT_H
#define WHL_REPORT_REPORT_H

#include "base/alloc.h"
#include "base/arena.h"
#include "base/digest.h"
#include "report/focus.h"

/* One side of a changed member. */
struct member_side {
    struct str path; /* NULL `ptr` for an absent side */
    uint64_t size;
    bool executable; /* as pip sees it: mode 100755, else 100644 */
    bool has_digest;
    struct sha256 digest;
    struct str problem; /* why it could not be read, or empty */

    /* Its whole content, kept only for a patch and only where hunks do not carry it; else NULL. */
    struct str bytes;
};

enum member_status {
    MEMBER_CHANGED,
    MEMBER_ADDED,
    MEMBER_DELETED,
    MEMBER_RENAMED,
};

enum body_kind {
    BODY_TEXT,         /* the counts hold; with equal contents they are zero */
    BODY_BINARY,       /* sizes and digests, which are equal for a mere rename or mode change */
    BODY_NOT_COMPARED, /* `note` names the limit or the damage; the contents may differ */
};

/* What changed inside a member. */
struct body {
    enum body_kind kind;

    /* Git's hunks of a text, or those of a binary member's view. Empty where none were kept. */
    struct hunks hunks;

    /* What a view's lines are: "decompressed", "as text", "ELF description". Else empty. */
    struct str label;

    /* Where lines are hidden, so many lines of context stay around the others. */
    unsigned context;
};

/* A member that is not the same on both sides. */
struct member_change {
    enum member_status status;
    unsigned similarity; /* of a rename, in per cent */
    struct body body;
    struct member_side old, new;

    /*
     * The nested archives around it. Such a member follows its archive's own entry, and its paths
     * start with the archive's: "data.tar.gz!/pkg/a.py". To git there are only those of depth zero.
     */
    unsigned depth;

    /* A reader is shown the bodies of lower ranks first. All are zero without folding or roles. */
    unsigned rank;

    size_t added, deleted;
    size_t folded;    /* of those, the lines that --fold hides */
    size_t explained; /* and the rows of RECORD that are hidden because the members bear them out */
    struct member_roles roles;
    struct str note; /* remarks for its row, shown in parentheses: "matches the contents" */

    /* The setting that hides its hunks, as in "--exclude=*.js". It keeps its row and counts. */
    struct str hidden_by;

    /* Member globs were given and it matches none: it is only counted. */
    bool filtered;

    /* They match only a member inside it that has no entry, as in gzip text or a deleted archive.
     */
    bool stands_in;

    /*
     * In a platform matrix: the platforms that share this change ("linux_x86_64, win_amd64"), and
     * whether a reader has already been shown it under an earlier wheel of the report.
     */
    bool shown_earlier;
    bool in_note; /* a note on the wheel sums it up, in place of its row and body */
    struct str shared_by;
    size_t repeated; /* changed lines of its view that are hidden, as an earlier wheel has them */
};

enum fold_kind {
    FOLD_EDIT,        /* `old` became `new` inside lines that otherwise differ among themselves */
    FOLD_LINE,        /* the whole line `old` became `new`; NULL `ptr` if it was added or removed */
    FOLD_REFORMATTED, /* Python whose meaning and comments are the same; no `old` or `new` */
    FOLD_LINE_ENDINGS, /* `old` and `new` are "CRLF" or "LF" */
};

/* One repeated edit. */
struct fold {
    enum fold_kind kind;
    struct str old, new;
    size_t count;   /* how often */
    size_t members; /* in how many members */
    struct str example_member;
    struct hunk example; /* one real occurrence, a few lines at most */
};

/* One side of a wheel. */
struct wheel_side {
    bool present;
    struct str path;          /* as the user or git named it */
    struct str name, version; /* from the file name, else from .dist-info; may be empty */
    struct str tag;           /* as the file name spells it: "py2.py3-none-any"; may be empty */
    struct str *tags;         /* that, expanded */
    size_t tag_count;
    uint64_t size;
    bool has_digest; /* only with `keep.digests`, and if its bytes were to be had */
    struct sha256 digest;
    bool executable;    /* the mode that git has for the wheel itself */
    struct str problem; /* why it cannot be read as a wheel, or empty */
};

enum wheel_status {
    WHEEL_CHANGED,
    WHEEL_ADDED,
    WHEEL_DELETED,
    WHEEL_REPACKED,   /* other bytes, the same members */
    WHEEL_IDENTICAL,  /* the same bytes */
    WHEEL_UNREADABLE, /* a side has a `problem`; the other's members are listed, added or deleted */
};

/* A Python source file of the new side, with a digest that is blind to line endings. */
struct source_print {
    struct str path;
    struct sha256 digest;
};

/* The comparison of two wheels. It owns everything that it points to, and outlives the wheels. */
struct wheel_report {
    enum wheel_status status;
    bool is_other_archive;      /* it is of a nested archive that is no wheel */
    bool is_folded, is_focused; /* whether --fold and --focus were applied */
    struct wheel_side old, new;

    /* Sorted by level, highest first, then by id; within an id, the most telling come first. */
    VEC(struct finding) findings;

    /* Sorted by path, with the wheel's own .dist-info last. */
    struct member_change *members;
    size_t member_count;
    size_t unchanged;

    /* The repeated edits that folding found, the most frequent first. */
    struct fold *folds;
    size_t fold_count;

    /* They come with the roles, in the order of their new places. */
    struct move *moves;
    size_t move_count;

    /* Sentences for the overview, each on a line of its own below the title. */
    VEC(struct str) notes;

    /* Sorted by path. Platforms are compared by these. */
    VEC(struct source_print) sources;

    /* For a reader of an added wheel: from the nearest wheel of its release to it. Or NULL. */
    struct wheel_report *against_sibling;

    struct arena arena;
};

/* What one command prints. It borrows the wheels. */
struct report {
    struct str title;    /* what was compared, as in "v1.9..v1.10"; may be empty */
    struct str left_out; /* what else changed: "2 changed wheels are not selected"; or empty */
    struct wheel_report *wheels;
    size_t wheel_count;
    const struct finding *findings; /* of the sets that the wheels are in, sorted as a wheel's */
    size_t finding_count;
    bool with_table; /* a reader gets a table of the wheels first */
};

/* Which of all that a comparison finds is worth keeping, because it will be printed. */
struct keep {
    bool hunks;           /* of text members */
    bool views;           /* the hunks of binary members */
    bool bytes;           /* the contents that hunks cannot carry */
    bool roles;           /* those of the changed lines, with or without their hunks */
    bool digests;         /* of the whole wheels */
    bool deleted_wheel;   /* any of those for a wheel that has no new side */
    uint64_t added_lines; /* and for one with no old side, up to so many lines */
};

/* Whether a format that knows no nested members lists it. */
static inline bool member_change_is_listed_flat(const struct member_change *change)
{
    return !change->filtered && !change->stands_in && !change->depth;
}

/* Whether no member glob and no exclusion sets the member aside. */
static inline bool member_change_is_selected(const struct member_change *change)
{
    return !change->filtered && !change->hidden_by.len;
}

/* Appends a remark to its `note`, which then lives in `arena`. */
void member_change_remark(struct member_change *change, struct arena *arena, const char *format,
                          ...) PRINTF_LIKE(3, 4);

/* The path that a member goes by: its new one, or else its old one. */
static inline struct str member_change_path(const struct member_change *change)
{
    return change->new.path.ptr ? change->new.path : change->old.path;
}

/* Whether the digests show that the two have the same content. */
static inline bool member_sides_alike(const struct member_side *a, const struct member_side *b)
{
    return a->has_digest && b->has_digest && sha256_eq(&a->digest, &b->digest);
}

/* The side that a wheel goes by: the new one, or else the old one. */
static inline const struct wheel_side *wheel_report_side(const struct wheel_report *report)
{
    return report->new.present ? &report->new : &report->old;
}

/* Appends a finding, with copies of its texts. Sort when all are in. */
void wheel_report_add_finding(struct wheel_report *report, struct finding finding);

/* Findings of one id keep their order. */
void wheel_report_sort_findings(struct wheel_report *report);

/* Appends a note. */
void wheel_report_add_note(struct wheel_report *report, const char *format, ...) PRINTF_LIKE(2, 3);

void wheel_report_release(struct wheel_report *report);

#endif
