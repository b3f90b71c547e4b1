/* The wheels of one release, side by side: what each platform has under each path. */
#ifndef WHL_REVIEW_SET_PLATFORMS_H
#define WHL_REVIEW_SET_PLATFORMS_H

#include "base/buf.h"
#include "report/report.h"

struct platform {
    struct wheel_report *wheel;
    struct str label; /* the shortest that tells it from the others */
    size_t place;
};

/* What one platform has under one path: a change, or a source file. */
struct platform_item {
    struct str path;
    struct sha256 digest;
    struct platform *platform;
    struct member_change *change;
};

struct platform_items {
    struct platform_item *first;
    size_t count;
};

enum platform_group {
    SAME_RELEASE, /* the new sides are of one project and version */
    SAME_UPGRADE, /* so are the old sides, of which either may be absent */
};

/* Calls `visit` for each group of two or more of the wheels with a tag, which keep their order. */
void platforms_visit(struct wheel_report *const *wheels, size_t count, enum platform_group kind,
                     void (*visit)(struct platform *group, size_t count));

/* For qsort: by path, then content, then platform. */
int platform_items_order(const void *left, const void *right);

int platform_items_by_path(const struct platform_item *a, const struct platform_item *b);
int platform_items_by_content(const struct platform_item *a, const struct platform_item *b);

/* Moves the leading items of `*rest` that compare equal to `*run`. */
bool platform_items_next(struct platform_items *rest,
                         int (*compare)(const struct platform_item *, const struct platform_item *),
                         struct platform_items *run);

/* Sets `list` to the labels of their platforms. */
void platform_items_label(struct buf *list, struct platform_items items);

#endif
