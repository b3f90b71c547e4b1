/* The files in which a wheel describes itself. Each is unpacked once, whichever checks ask. */
#ifndef WHL_REVIEW_DIST_INFO_H
#define WHL_REVIEW_DIST_INFO_H

#include "parse/headers.h"
#include "review/facts.h"

/* Both live as long as the review. */
struct info_file {
    struct str path; /* NULL `ptr` if the side or the member is absent */
    struct str text; /* NULL `ptr` then too, and if it is unreadable or above whl.maxTextBytes */
};

/* The member `name` of a side's own .dist-info. Not for `inspect`. */
struct info_file info_file_read(struct review *review, enum side side, const char *name);

/*
 * Reads that member of both sides. False if there is nothing to compare: it is the same on both,
 * or the new side's is not to be had, so that all it declares would seem removed.
 */
bool info_files_differ(struct review *review, const char *name, struct info_file files[SIDE_COUNT]);

/* A fact that stands on a field of `file`. The trimmed value is its text and its value. */
struct fact info_file_fact(struct info_file file, struct header field);

/* Whether a field says anything: old builders write UNKNOWN for each that the author left out. */
bool info_value_is_given(struct str value);

/* Says that `member` is too large for the review to read. */
void review_add_too_large(struct review *review, struct str member);

#endif
