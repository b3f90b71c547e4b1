/* Searching the lines of one member, as git grep does those of a file. */
#ifndef WHL_LOOKUP_GREP_H
#define WHL_LOOKUP_GREP_H

#include "lookup/node.h"
#include "lookup/pattern.h"
#include "render/lookup.h"

struct grep {
    struct pattern *patterns; /* one for each job */
    const struct lookup_style *style;
    bool line_numbers, names_only;
    struct str wheel; /* the path that goes before each member's */
};

/*
 * Appends what is to be printed of a node that has been read, which may be of any size. What
 * an open archive holds is left to its members. Returns NULL, or why the node cannot be read.
 */
const char *grep_node(const struct grep *grep, const struct node *node, unsigned worker,
                      struct buf *out);

#endif
