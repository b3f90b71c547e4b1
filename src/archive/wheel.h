/*
 * A wheel as pip sees it: a table of members over borrowed bytes. Once open it is read-only, and
 * any number of threads may read members at once.
 */
#ifndef WHL_ARCHIVE_WHEEL_H
#define WHL_ARCHIVE_WHEEL_H

#include "archive/directory.h"
#include "base/alloc.h"
#include "base/arena.h"
#include "base/buf.h"
#include "base/limits.h"
#include "base/map.h"

struct wheel {
    struct str bytes;
    bool is_mapped; /* set by whoever opened it, if file_forget_pages may be given them */

    /* Files only, one for each path, sorted by path with the wheel's own .dist-info last. */
    struct member *members;
    size_t member_count;

    struct str dist_info;   /* the folder that pip takes, as in "demo-1.0.dist-info"; or empty */
    size_t dist_info_count; /* top folders that end in .dist-info; pip accepts exactly one */

    uint64_t unpacked; /* the most that all members can unpack to */
    bool has_too_many; /* after a failure to open it: the cause is the limit on members */
    struct oddities oddities;

    struct map by_path;
    struct arena arena;
};

/*
 * Audits the archive and builds the table. `bytes` must outlive the wheel. False if it is no zip
 * archive that pip could open, or is past a limit. Close the wheel in either case.
 */
bool wheel_open(struct wheel *wheel, struct str bytes, const struct limits *limits,
                struct error *error);

/* The same table for a tar archive, and for bytes that are one file. */
bool wheel_open_tar(struct wheel *wheel, struct str bytes, const struct limits *limits,
                    struct error *error);
void wheel_of_one_member(struct wheel *wheel, struct str name, struct str bytes);

void wheel_close(struct wheel *wheel);

/* The member at `path`, or NULL. */
const struct member *wheel_find(const struct wheel *wheel, struct str path);

/* The same, quicker for paths that come mostly in order. `*guess` starts as zero. */
const struct member *wheel_find_next(const struct wheel *wheel, struct str path, size_t *guess);

/* The member `name` ("METADATA") of the wheel's own .dist-info, or NULL. */
const struct member *wheel_find_dist_info(const struct wheel *wheel, struct str name);

#endif
