/* What grep and log search lines for. Patterns are over bytes, in any locale. */
#ifndef WHL_LOOKUP_PATTERN_H
#define WHL_LOOKUP_PATTERN_H

#include <regex.h>

#include "base/alloc.h"
#include "base/buf.h"

enum pattern_syntax {
    PATTERN_BASIC,
    PATTERN_EXTENDED,
    PATTERN_FIXED,
};

struct pattern_source {
    const char *text; /* borrowed */
    enum pattern_syntax syntax;
    bool ignore_case;
    bool is_list; /* each line of the text is a pattern, and any of them may match */
};

/* One pattern of a list. */
struct term {
    regex_t regex;
    bool is_compiled;  /* else the needle is all of it */
    struct buf needle; /* what every match holds */

    /* Its next match in the line at hand; STR_NOT_FOUND for none. */
    size_t start, length;
};

/* One thread uses it at a time. */
struct pattern {
    struct pattern_source source;
    struct term *terms;
    size_t term_count;
    struct buf lowered, terminated; /* copies of what cannot be searched as it is */
    VEC(struct str) matches;
};

/* A copy for each of `jobs` threads, or NULL if the text is no pattern. */
struct pattern *patterns_compile(struct pattern_source source, unsigned jobs, struct error *error);
void patterns_release(struct pattern *patterns, unsigned jobs);

/* Whether `line` has a match. With `all`, `matches` is then set to those that are not empty. */
bool pattern_matches(struct pattern *pattern, struct str line, bool all);

/* False only if no line of `text` can match; far quicker than asking of each. */
bool pattern_may_occur(struct pattern *pattern, struct str text);

/* How often a fixed pattern that is no list occurs in `text`, without overlaps. It may span lines.
 */
size_t pattern_count(struct pattern *pattern, struct str text);

#endif
