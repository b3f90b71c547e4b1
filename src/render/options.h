/* How a report is to be printed. */
#ifndef WHL_RENDER_OPTIONS_H
#define WHL_RENDER_OPTIONS_H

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
    bool is_search; /* what is filtered is what -S or -G has not found */
    unsigned jobs;
    bool all_findings;        /* cut no list in the review */
    uint64_t max_added_lines; /* an added wheel with more shows no hunks; UINT64_MAX for no limit */
};

/* What a comparison must keep in order to be printed with these options. */
struct keep render_needs(const struct render_options *options);

#endif
