/* All that the checks of a set need of one wheel. It outlives the wheel's bytes. */
#ifndef WHL_REVIEW_SET_SUMMARY_H
#define WHL_REVIEW_SET_SUMMARY_H

#include "base/buf.h"
#include "base/limits.h"
#include "parse/requirement.h"
#include "review/set/target.h"

/* What a wheel puts at one place: a member, or the launcher of an entry point. */
struct installed_file {
    struct str key;         /* equal for places that can be one file */
    struct str destination; /* as the wheel spells it */
    struct str member;      /* NULL `ptr` for a launcher */

    /* Other sizes or CRCs prove other bytes, and the same hash of the packed bytes the same. */
    uint64_t size, packed_hash;
    uint32_t crc;
    bool in_doubt;               /* a check wants the digest, as those tell nothing */
    const struct sha256 *digest; /* or NULL */
};

struct wheel_summary {
    struct wheel_side side; /* with a `problem`, only what the name tells is known */
    struct str project;     /* normalised */
    struct reach reach;
    struct str digests[DIGEST_SHA512 + 1]; /* of the whole file, in hex; empty if not known */

    struct str requires_python;
    pythons versions;   /* that this admits */
    const char *extras; /* those that it declares, normalised and between spaces; or NULL */
    struct requirement *requirements;
    struct installed_file *files;
    size_t requirement_count, file_count;
};

/* What the name tells. False if it is no wheel's name. All is in `arena`. */
bool summary_start(struct wheel_summary *summary, struct str path, struct arena *arena);

/* Adds what the bytes tell, unpacking only METADATA and entry_points.txt. */
void summary_read(struct wheel_summary *summary, struct str bytes, const struct limits *limits,
                  struct arena *arena);

/* Adds the digest of the whole file. */
void summary_add_digest(struct wheel_summary *summary, struct str bytes, enum digest_kind kind,
                        struct arena *arena);

/* Adds the digests of the files that are `in_doubt`. */
void summary_settle_doubts(struct wheel_summary *summary, struct str bytes,
                           const struct limits *limits, struct arena *arena);

#endif
