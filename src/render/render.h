/* Printing a report. A renderer sees only the report, and knows no finding by its id. */
#ifndef WHL_RENDER_RENDER_H
#define WHL_RENDER_RENDER_H

#include "base/map.h"
#include "base/out.h"
#include "report/report.h"

enum format {
    FORMAT_TEXT,
    FORMAT_PATCH,
    FORMAT_NUMSTAT,
    FORMAT_JSON,
    FORMAT_MARKDOWN,
    FORMAT_HTML,
};

enum detail {
    DETAIL_FULL,    /* with hunks */
    DETAIL_STAT,    /* down to the member list */
    DETAIL_SUMMARY, /* title, review and totals */
};

/* Git's color.diff.<slot> settings. */
enum color_slot {
    COLOR_CONTEXT,
    COLOR_META,
    COLOR_FRAG,
    COLOR_FUNC,
    COLOR_OLD,
    COLOR_NEW,
    COLOR_COMMIT,
    COLOR_WHITESPACE,
    COLOR_SLOT_COUNT
};

struct render_options {
    enum format format;
    enum detail detail;
    const char *detail_setting; /* what lowered the detail, as in "whl-detail=stat"; or NULL */
    bool color;
    const char *colors[COLOR_SLOT_COUNT]; /* escape sequences, "" for none; set when `color` is */
    bool line_numbers;
    bool under_git; /* the reader ran git's own command, and is told where our options go */
    unsigned jobs;
    bool all_findings;        /* cut no list in the review */
    uint64_t max_added_lines; /* an added wheel with more shows no hunks; UINT64_MAX for no limit */
};

/* What a comparison must keep in order to be printed with these options. */
struct keep render_needs(const struct render_options *options);

/* A whole document in `options->format`. */
void render_report(struct out *out, const struct report *report,
                   const struct render_options *options);

/* Pieces of the text format, for the commands that put wheels into git's own output. */

/* The findings of the wheels that have been printed. Zeroed, there were none. */
struct review_memory {
    struct map seen;
    struct arena arena;
};

void review_memory_release(struct review_memory *memory);

/*
 * One wheel: the overview and the members. With a `memory`, findings that an earlier platform of
 * the same upgrade had are only counted.
 */
void render_text_wheel(struct out *out, const struct wheel_report *wheel,
                       const struct render_options *options, struct review_memory *memory);

/* The table of the wheels. `as_hunk` wraps it as the overview is, so that delta keeps it. */
void render_text_table(struct out *out, const struct report *report,
                       const struct render_options *options, bool as_hunk);

/*
 * A file header and one hunk of sentences, in the shape of an overview: a stub, or a reason. A
 * path with a NULL `ptr` is an absent side. The sentences are escaped.
 */
void render_text_message(struct out *out, struct str old_path, struct str new_path,
                         const struct str *sentences, size_t count,
                         const struct render_options *options);

/* One wheel for a history: title, totals, notes and findings, as plain indented lines. */
void render_text_brief(struct out *out, const struct wheel_report *wheel,
                       const struct render_options *options);

#endif
