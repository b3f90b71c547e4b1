/* The findings about two sides' public modules. */
#ifndef WHL_REVIEW_API_COMPARE_H
#define WHL_REVIEW_API_COMPARE_H

#include "review/api/modules.h"

/* Adds them to the review. `private_changed` says that a private module of the project differs. */
void api_compare(struct api_side *old, struct api_side *new, bool private_changed);

#endif
