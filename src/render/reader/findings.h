/* The Review block: findings as a few lines, with nothing escaped. */
#ifndef WHL_RENDER_READER_FINDINGS_H
#define WHL_RENDER_READER_FINDINGS_H

#include "render/options.h"

/* Over the findings of the report itself. */
#define SET_HEADING "Review of the set"

/* Sets `shown_earlier` where an earlier wheel of the same project and versions has the same. */
void findings_mark_repeated(struct wheel_report *wheels, size_t count);

/* Sets `filtered` on those that are not about a changed member that passed the filter. */
void findings_mark_filtered(struct wheel_report *wheel);

/* Whether a reader has seen it under an earlier wheel, and need not again. */
bool finding_is_only_counted(const struct finding *finding, const struct render_options *options);

/* The part of a line's text that tells of one finding. */
struct mention {
    struct str text;
    const struct finding *finding;
};

struct review_line {
    const struct finding_kind *kind;
    struct str text;
    struct mention *mentions; /* in order */
    size_t mention_count;
    size_t count;  /* the findings that it stands for */
    bool accepted; /* all of them are */
};

struct review_block {
    VEC(struct review_line) lines; /* warnings first; the lines of one id are adjacent */
    struct str footer;             /* what was left out and how to see it; may be empty */
    size_t in_footer;              /* the findings that only the footer counts */
    struct arena arena;
};

/*
 * Unless all findings are asked for, lists are cut and repeated findings only counted. Neither
 * touches a warning. The result borrows `findings`.
 */
struct review_block review_block_of(const struct finding *findings, size_t count,
                                    const struct render_options *options);

void review_block_release(struct review_block *review);

#endif
