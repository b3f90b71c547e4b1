/* How the ways to call a function differ between two versions of it. */
#ifndef WHL_REVIEW_API_SIGNATURE_H
#define WHL_REVIEW_API_SIGNATURE_H

#include "review/api/names.h"

/* What a change means to a caller, the worst first. */
enum api_harm {
    API_FAILS,     /* a call that was right may now fail */
    API_MISLEADS,  /* or mean something else */
    API_WITHDRAWN, /* it works, but is no longer offered */
    API_HARMLESS,
    API_ONLY_LISTED, /* nothing is new but its place in __all__ */
};

/* Its texts are in the review's scratch arena. */
struct api_signature_change {
    struct str summary;  /* "removed strict; added mode"; empty if nothing differs for a caller */
    struct str old, new; /* "(text, strict=False)" */
    enum api_harm harm;

    /* Its parts of that harm, each with an LF, as they read before a count: "`a` removed from". */
    struct str phrases;
};

/*
 * Both must be defined functions. With `moved`, one stands in for the other from somewhere else,
 * and is no change if it merely passes on whatever it is given.
 */
struct api_signature_change api_compare_signatures(const struct api_target *old,
                                                   const struct api_target *new, bool is_method,
                                                   bool moved);

#endif
