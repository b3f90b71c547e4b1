/* How two texts are compared. */
#ifndef WHL_DIFF_OPTIONS_H
#define WHL_DIFF_OPTIONS_H

#include <stdbool.h>

#include "base/limits.h"

struct lines_options {
    unsigned context;       /* -U */
    bool ignore_whitespace; /* -w */
    struct limits limits;
};

#endif
