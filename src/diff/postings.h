/*
 * Which old members have each chunk of the new ones. Old members of one size that have the same of
 * those chunks are twins: no new member can tell them apart, so only the first is listed.
 */
#ifndef WHL_DIFF_POSTINGS_H
#define WHL_DIFF_POSTINGS_H

#include "base/arena.h"
#include "base/map.h"
#include "diff/chunks.h"

#define NO_ITEM SIZE_MAX

struct similar_item {
    struct str path;
    struct signature signature; /* borrowed */
};

/* An old member that has a chunk, and how many bytes of it. */
struct posting {
    uint32_t item, bytes;
};

struct postings {
    struct chunk_table table; /* here `amount` counts a chunk's postings */
    struct posting *items;    /* those of one chunk are in a row, the last member first */
    size_t *next_twin;        /* by old member, in order */
    size_t *next_namesake;    /* the same, among twins of one base name */
    struct map namesakes;
    struct arena arena;
};

/* False if there are too many chunks. Release it in either case. */
bool postings_make(struct postings *postings, const struct similar_item *old, size_t old_count,
                   const struct similar_item *new, size_t new_count);

/* The first among a listed member and its twins that has the base name of `path`; or NO_ITEM. */
size_t postings_find_namesake(const struct postings *postings, size_t listed, struct str path);

void postings_release(struct postings *postings);

#endif
