/*
 * A wheel as pip sees it: a table of members over borrowed bytes. Once open it is read-only, and
 * any number of threads may read members at once.
 */
#ifndef WHL_ARCHIVE_WHEEL_H
#define WHL_ARCHIVE_WHEEL_H

#include "archive/place.h"
#include "base/alloc.h"
#include "base/arena.h"
#include "base/buf.h"
#include "base/limits.h"
#include "base/map.h"

struct member {
    struct str path;     /* UTF-8 where the archive allows, with "." and ".." resolved inside it */
    struct str zip_name; /* the name before that resolving, as RECORD would spell it */
    struct str raw_name; /* its bytes in the archive, before any decoding */
    struct place place;
    enum scheme scheme;
    struct str target;
    bool in_dist_info; /* below the wheel's own .dist-info */
    bool executable;   /* pip's rule: a regular file with any x bit */
    uint64_t size;     /* as declared; the content may turn out shorter */

    /* How it is stored; for wheel/ alone. */
    struct str packed;
    uint32_t crc;
    uint16_t method;
    const char *obstacle; /* why it cannot be read, if the directory shows that; else NULL */
    bool over_limit;      /* the obstacle is a limit of ours, not damage */
};

enum oddity_kind {
    ODDITY_AMBIGUOUS,   /* installers may disagree on what the archive holds */
    ODDITY_UNSAFE_PATH, /* a name leaves the folder that it is installed to */
    ODDITY_UNUSUAL,     /* harmless, but worth a line */
};

/* Something that the structural audit saw. */
struct oddity {
    enum oddity_kind kind;
    struct str member; /* NULL `ptr` when it is about the whole archive */
    struct str cause;
};

struct wheel {
    struct str bytes;

    /* Files only, one for each path, sorted by path with the wheel's own .dist-info last. */
    struct member *members;
    size_t member_count;

    struct str dist_info;   /* the folder that pip takes, as in "demo-1.0.dist-info"; or empty */
    size_t dist_info_count; /* top folders that end in .dist-info; pip accepts exactly one */

    VEC(struct oddity) oddities;

    struct map by_path;
    struct arena arena;
};

/*
 * Audits the archive and builds the table. `bytes` must outlive the wheel. False if it is no zip
 * archive that pip could open, or is past a limit. Close the wheel in either case.
 */
bool wheel_open(struct wheel *wheel, struct str bytes, const struct limits *limits,
                struct error *error);

void wheel_close(struct wheel *wheel);

/* The member at `path`, or NULL. */
const struct member *wheel_find(const struct wheel *wheel, struct str path);

/* The same, quicker for paths that come mostly in order. `*guess` starts as zero. */
const struct member *wheel_find_next(const struct wheel *wheel, struct str path, size_t *guess);

/* The member `name` ("METADATA") of the wheel's own .dist-info, or NULL. */
const struct member *wheel_find_dist_info(const struct wheel *wheel, struct str name);

/* The order of a wheel's members. */
int member_order(const struct member *a, const struct member *b);

/* The most that a member can unpack to: its declared size, or less if its stream is too short. */
uint64_t member_size_bound(const struct member *member);

/*
 * For a member of the versioned .dist-info or .data folder, gives the parts of its path around the
 * version: "demo", and ".data/scripts/run" appended to `rest`. False for any other member.
 */
bool member_unversioned_path(const struct member *member, struct str *project, struct buf *rest);

#endif
