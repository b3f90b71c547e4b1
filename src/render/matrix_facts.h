/* The changed lines of binaries' descriptions, across the platforms of a release. */
#ifndef WHL_RENDER_MATRIX_FACTS_H
#define WHL_RENDER_MATRIX_FACTS_H

#include "base/buf.h"
#include "base/map.h"
#include "report/report.h"

enum {
    FEW_FACTS = 6 /* so many go into one note */
};

/* Appends a line of the member's description, without what differs on any two platforms. */
void fact_add_key(struct buf *key, const struct member_change *change, struct str line);

/* Whether the line only gives the file name of its binary, as that is on either side. */
bool fact_is_file_name(const struct member_change *change, const struct line *line);

/* How many binaries gain or lose each line. Zeroed, it is empty. */
struct fact_counts {
    struct map map;
    struct arena arena;
};

void fact_counts_add(struct fact_counts *counts, const struct wheel_report *wheel);
void fact_counts_release(struct fact_counts *counts);

/*
 * Puts a note on `wheel` in the place of the binaries, with their lines that are not hidden, the
 * rarest first. False if it could only count some.
 */
bool facts_sum_up(struct wheel_report *wheel, struct member_change *const *binaries, size_t count,
                  const struct fact_counts *counts);

#endif
