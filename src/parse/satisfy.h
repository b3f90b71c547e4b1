/* Whether a version satisfies specifiers, and a marker holds, by pip's rules. */
#ifndef WHL_PARSE_SATISFY_H
#define WHL_PARSE_SATISFY_H

#include "parse/marker.h"

/* A pre-release is admitted, as it is by pip when there is nothing else. */
bool specifiers_admit(struct specifiers set, struct str version);

/* In the order in which `and` takes the least, and `or` the most. */
enum truth {
    TRUTH_NO,
    TRUTH_UNKNOWN,
    TRUTH_YES,
};

/* What is known of where a wheel is installed. A text with a NULL `ptr` is not known. */
struct environment {
    struct str python_version; /* "3.12", for any of its patch releases */
    struct str implementation_name, platform_python_implementation;
    struct str os_name, sys_platform, platform_system, platform_machine;
    struct str extra; /* empty for a plain install; with a NULL `ptr`, any that a marker names */
};

/* A NULL marker holds. */
enum truth marker_evaluate(const struct marker *marker, const struct environment *environment);

/* Whether some patch release of a Python such as "3.12" is admitted. */
bool specifiers_admit_python(struct specifiers set, struct str python_version);

#endif
