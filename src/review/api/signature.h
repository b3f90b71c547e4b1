/* How the ways to call a function differ between two versions of it. */
#ifndef WHL_REVIEW_API_SIGNATURE_H
#define WHL_REVIEW_API_SIGNATURE_H

#include "review/api/names.h"

/* Its texts are in the review's scratch arena. */
struct api_signature_change {
    struct str summary;  /* "removed strict; added mode"; empty if nothing differs for a caller */
    struct str old, new; /* "(text, strict=False)" */
    bool may_break;      /* a call that was right may now fail or mean something else */
};

/*
 * Both must be defined functions. With `moved`, one stands in for the other from somewhere else,
 * and is no change if it merely passes on whatever it is given.
 */
struct api_signature_change api_compare_signatures(const struct api_target *old,
                                                   const struct api_target *new, bool is_method,
                                                   bool moved);

#endif
