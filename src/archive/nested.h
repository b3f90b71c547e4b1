/* A member that is an archive itself, opened in memory as a table of members like a wheel's. */
#ifndef WHL_ARCHIVE_NESTED_H
#define WHL_ARCHIVE_NESTED_H

#include "archive/content.h"
#include "archive/stream.h"

/* Stands between an archive's path and a path inside it: "data.tar.gz!/pkg/a.py". */
#define NESTED_SEPARATOR "!/"

/* A compressed tar counts as one. */
#define NESTED_MAX_DEPTH 4

/* What may still be unpacked below one member of the outermost wheel, on all levels together. */
struct nested_budget {
    uint64_t bytes;
    const char *refusal; /* a static text that names the limit behind `bytes` */
};

/* The budget of a member of the outermost `wheel`. */
struct nested_budget nested_budget(const struct wheel *wheel, const struct member *member,
                                   const struct limits *limits);

enum nested_state {
    NESTED_NONE, /* no archive, or of a format that we do not open */
    NESTED_OPEN,
    NESTED_DAMAGED,
    NESTED_OVER_LIMIT,
};

struct nested {
    enum nested_state state;
    struct error problem; /* why it is damaged or over a limit */

    struct wheel wheel; /* its members; a stream that holds no tar is one member */
    bool is_wheel, is_single;
    struct unpacked stream; /* what gzip, bzip2 or xz unpacked to */
};

/*
 * Opens the `content` of `member`, which must outlive the result, and charges the budget for all
 * its members. `depth` is the number of nested archives around `member`. Close it in any case.
 */
void nested_open(struct nested *nested, const struct member *member, const struct content *content,
                 unsigned depth, struct nested_budget *budget, const struct limits *limits);

void nested_close(struct nested *nested);

#endif
