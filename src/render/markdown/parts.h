/* The parts of a Markdown document, each written for as long as it has room. */
#ifndef WHL_RENDER_MARKDOWN_PARTS_H
#define WHL_RENDER_MARKDOWN_PARTS_H

#include "render/text/printer.h"

/* Of a wheel, in the order of the document. The "other" members are those without code. */
enum part {
    PART_HEAD, /* with the warnings */
    PART_FINDINGS,
    PART_TOTALS,
    PART_FOLDS,
    PART_MOVES,
    PART_LIST,
    PART_OTHER_LIST,
    PART_HUNKS,
    PART_OTHER_HUNKS,
    PART_COUNT
};

struct markdown_wheel {
    const struct wheel_report *wheel;
    struct outline outline;
    struct review_block review;
    struct buf parts[PART_COUNT];
};

struct writer {
    struct buf *out;
    size_t room;
    size_t kept;    /* the length of `out` up to the last item that fitted */
    size_t dropped; /* items */
    struct buf label;

    /* Hunks are those of the text format. */
    struct out diff;
    struct printer printer;
};

void markdown_part(struct writer *writer, const struct markdown_wheel *chapter, enum part part);

/* The heading and the tables, and the findings of the set. */
void markdown_summary(struct writer *writer, const struct report *report);
void markdown_set_findings(struct writer *writer, const struct review_block *review);

#endif
