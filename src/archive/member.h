/* One file of an archive: its name, its place and its packed bytes. */
#ifndef WHL_ARCHIVE_MEMBER_H
#define WHL_ARCHIVE_MEMBER_H

#include "archive/place.h"

enum {
    METHOD_STORED = 0,
    METHOD_DEFLATE = 8,
    METHOD_BZIP2 = 12,
    METHOD_LZMA = 14,
    METHOD_ZSTD = 93,
};

enum {
    DEFLATE_MAX_RATIO = 1032
};

struct member {
    struct str path;     /* UTF-8 where the archive allows, with "." and ".." resolved inside it */
    struct str zip_name; /* the name before that resolving, as RECORD would spell it */
    struct str raw_name; /* its bytes in the archive, before any decoding */
    struct place place;
    bool in_dist_info; /* below the wheel's own .dist-info */
    bool executable;   /* pip's rule: a regular file with any x bit */
    uint64_t size;     /* as declared; the content may turn out shorter */

    /* How it is stored. Only archive/ unpacks it. */
    struct str packed;
    uint32_t crc;
    uint16_t method;
    const char *obstacle; /* why it cannot be read, if the directory shows that; else NULL */
    bool over_limit;      /* the obstacle is a limit of ours, not damage */

    struct member_cache *cache; /* or NULL; see archive/cache.h */
};

/* The order of a wheel's members. */
int member_order(const struct member *a, const struct member *b);

/* The most that a member can unpack to: its declared size, or less if its stream is too short. */
uint64_t member_size_bound(const struct member *member);

/*
 * For a member of the versioned .dist-info or .data folder, gives the parts of its path around the
 * version: "demo", and ".data/scripts/run" appended to `rest`. False for any other member.
 */
bool member_unversioned_path(const struct member *member, struct str *project, struct buf *rest);

/* Whether the two are stored alike, so that they read alike without being unpacked. Either may be
 * NULL. */
bool member_stored_alike(const struct member *a, const struct member *b);

/* Whether it is below a .data folder that pip can install. */
static inline bool member_in_data_folder(const struct member *member)
{
    return member->place.target.len < member->path.len;
}

#endif
