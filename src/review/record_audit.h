/* Holding the rows of one side's RECORD against that side's members. */
#ifndef WHL_REVIEW_RECORD_AUDIT_H
#define WHL_REVIEW_RECORD_AUDIT_H

#include "parse/record.h"
#include "review/facts.h"

enum row_verdict {
    ROW_EXPLAINED,    /* it says what its member is, or names a folder of the project's own */
    ROW_UNDECIDED,    /* its member is unreadable, or it names an empty folder */
    ROW_BLANK,        /* an empty line */
    ROW_REACHES_OUT,  /* its `pip_path` is no member, and may hold what other projects install */
    ROW_NO_MEMBER,    /* nothing in the wheel has its path */
    ROW_UNVERIFIED,   /* it has no digest that we can check */
    ROW_WRONG_DIGEST, /* or something that is no digest at all */
    ROW_WRONG_SIZE,
};

struct judged_row {
    struct record_row row;
    struct record_hash hash;
    enum row_verdict verdict;
    const struct member *member; /* or NULL */
    uint64_t size;               /* the member's */
    const uint8_t *digest; /* the member's, of the row's kind, with ROW_WRONG_DIGEST; or NULL */
};

/* A check's hooks, which take the members' SHA-384 and SHA-512 on a side whose RECORD has any. */
struct long_digests;
void *long_digests_start(struct review *review);
void long_digests_inspect(void *state, struct pair *pair, struct inspection *inspection);

/* Its memory is the review's scratch, save for what record_audit_release frees. */
struct record_audit {
    struct review *review;
    enum side side;
    const struct long_digests *long_digests;
    struct record_reader reader;
    bool *listed; /* for each member of the wheel: whether a row so far has named it */

    /* Both are made when first needed. */
    size_t next_member; /* a guess at the member of the next row */
    struct map by_spelling;
};

/* Only once all members are read. `text` is the RECORD of `side`. */
struct record_audit record_audit_of(struct review *review, const struct long_digests *long_digests,
                                    enum side side, struct str text);
void record_audit_release(struct record_audit *audit);

/* The next row, valid until the one after it. */
bool record_audit_next(struct record_audit *audit, struct judged_row *judged);

/* RECORD cannot hold its own digest, nor that of a signature of itself. */
bool record_exempts(const struct member *member);

#endif
