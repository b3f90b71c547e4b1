/* Which member of the old wheel goes with which of the new one. */
#ifndef WHL_DIFF_MATCH_H
#define WHL_DIFF_MATCH_H

#include "diff/pair.h"

struct matching {
    /*
     * Every member of either wheel is in exactly one pair, in the report's order. A content that
     * had to be read may still be held, for the caller to use and release; any other is absent.
     */
    struct pair *pairs;
    size_t count;
    bool search_cut_short; /* similar members were not looked for, because of the limit */
};

/*
 * Pairs by path, then by path without the version in the folder's name, then by the stable name of
 * a native library, then by equal content, then by similarity. A wheel may be NULL. The caller
 * frees `pairs`.
 */
struct matching match_members(const struct wheel *old, const struct wheel *new,
                              const struct limits *limits, unsigned jobs);

#endif
