/* The Review block: a wheel's findings as a few lines, with nothing escaped. */
#ifndef WHL_RENDER_READER_FINDINGS_H
#define WHL_RENDER_READER_FINDINGS_H

#include "base/map.h"
#include "render/options.h"

/* The findings of the wheels that have been printed. Zeroed, there were none. */
struct review_memory {
    struct map seen;
    struct arena arena;
};

void review_memory_release(struct review_memory *memory);

struct review_line {
    const struct finding_kind *kind;
    struct str text;
    const struct finding *finding; /* the first, if all are about one member; else NULL */
    size_t count;                  /* the findings that it stands for */
};

struct review_block {
    VEC(struct review_line) lines; /* warnings first; the lines of one id are adjacent */
    struct str footer;             /* what was left out and how to see it; may be empty */
    size_t in_footer;              /* the findings that only the footer counts */
    struct arena arena;
};

/* `memory`, or NULL where there is nothing to remember or every finding is wanted. */
static inline struct review_memory *review_memory_for(struct review_memory *memory,
                                                      const struct report *report,
                                                      const struct render_options *options)
{
    return report->wheel_count > 1 && !options->all_findings ? memory : NULL;
}

/*
 * With `all`, no list is cut. With a `memory`, what an earlier wheel of the same project and
 * versions had word for word is only counted. Neither touches a warning.
 */
struct review_block review_block_of(const struct wheel_report *wheel, bool all,
                                    struct review_memory *memory);

void review_block_release(struct review_block *review);

#endif
