/* PEP 440 versions. Numbers are unbounded, so they stay digit strings. */
#ifndef WHL_PARSE_VERSION_H
#define WHL_PARSE_VERSION_H

#include "base/buf.h"

enum version_phase {
    PHASE_ALPHA,
    PHASE_BETA,
    PHASE_CANDIDATE,
    PHASE_FINAL,
};

/* All borrowed from the text. An empty number is zero. */
struct version {
    struct str epoch;
    struct str release; /* dotted numbers */
    enum version_phase phase;
    struct str phase_number;
    bool is_post, is_dev;
    struct str post_number, dev_number;
    struct str local; /* after the '+' */
};

/* Accepts every spelling that PEP 440 does. */
bool version_parse(struct str text, struct version *version);

/* PEP 440 order. Text that is no version sorts before every version, and by its bytes. */
int version_compare(struct str a, struct str b);

/* Appends the normal spelling. Without `keep_zeros`, 1.0.0 is 1: equal versions are spelt alike. */
void version_add_canonical(struct buf *out, const struct version *version, bool keep_zeros);

/* How many leading numbers of the two releases are equal: 2 for 75.3.2 and 75.3.4. */
size_t version_shared_numbers(struct str a, struct str b);

/* The order of a wheel's build tags: none first, then by the leading number, then by the rest. */
int build_tag_compare(struct str a, struct str b);

#endif
