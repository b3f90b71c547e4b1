/*
 * Similarity as git measures it: contents are cut into lines, or 64 bytes of a longer one, and the
 * score is the bytes in chunks that both have, out of the larger size. Half makes a rename.
 */
#ifndef WHL_DIFF_SIMILAR_H
#define WHL_DIFF_SIMILAR_H

#include "base/str.h"

/* The distinct chunks of a content. Zeroed, it is like nothing. */
struct signature {
    struct chunk *chunks;
    size_t count;
    size_t size;
};

/* In text, CRLF counts as LF. A content of too many chunks gets the zeroed signature. */
void signature_make(struct signature *signature, struct str bytes, bool text);
void signature_release(struct signature *signature);

/* The score of two contents, in per cent. */
unsigned similarity_of(struct str old, struct str new, bool text);

struct similar_item {
    struct str path;
    struct signature signature; /* borrowed */
};

struct similar_search {
    struct similar_item *old, *new;
    size_t old_count, new_count;
    uint64_t max_steps;
    unsigned jobs;
};

/* Calls `join` for each rename, the best first. False, with no call, if it is past `max_steps`. */
bool similar_pair(const struct similar_search *search,
                  void (*join)(void *context, size_t old, size_t new), void *context);

#endif
