/*
 * What the changed lines are to a reviewer. Data only, and zeroed unless `keep.roles` is set.
 * Roles and moves are the same with and without --focus, which only hides all lines that are not
 * code, and folds among the rest.
 */
#ifndef WHL_REPORT_FOCUS_H
#define WHL_REPORT_FOCUS_H

#include "report/finding.h"
#include "report/hunk.h"

/* As JSON and a reader have it. */
static inline const char *role_name(enum role role)
{
    static const char *const names[ROLE_COUNT] = {"code",  "prose",        "types", "layout",
                                                  "tests", "translations", "moved"};
    return names[role];
}

enum {
    RANK_COUNT = 8 /* a member's `rank` is less: each area has two */
};

struct member_roles {
    /* They add up to the member's `added` and `deleted`. A view's lines have roles, but no count.
     */
    size_t lines[ROLE_COUNT];

    /*
     * Code if a reader has anything of the member to look at: a line, a binary, a mode, a finding.
     * Else the role of most of its lines, or for want of lines that of its path.
     */
    enum role whole;
};

/* Code that left one place in the wheel and arrived at another. */
struct move {
    struct str name;                    /* "Client.send"; empty for a run of statements */
    struct str old_name;                /* what that was called before; mostly the same */
    struct str paths[SIDE_COUNT];       /* of the members, each on its own side */
    struct line_span lines[SIDE_COUNT]; /* from its first line to its last */
    bool edited; /* some of those lines are code, and show in their members */
};

#endif
