/* Where each line of a member came from. Data only. */
#ifndef WHL_REPORT_BLAME_H
#define WHL_REPORT_BLAME_H

#include "base/alloc.h"
#include "base/arena.h"

/* A release, as one commit brought it. Each text may hold any bytes. */
struct origin {
    struct str version;
    struct str wheel, member;        /* their paths then */
    struct str commit, short_commit; /* NULL `ptr` for a wheel that is not committed */
    struct str date;                 /* the commit's day */
};

struct blamed_line {
    struct str text; /* without its '\n' */
    const struct origin *origin;
};

/* Zeroed, it is empty. All that it points to lives in `arena`. */
struct blame {
    VEC(struct blamed_line) lines;
    struct arena arena;
};

#endif
