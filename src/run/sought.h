/* What the user has named, while it is looked for; and the message if it is nowhere. */
#ifndef WHL_RUN_SOUGHT_H
#define WHL_RUN_SOUGHT_H

#include "archive/wheel.h"
#include "base/alloc.h"
#include "base/glob.h"

enum sought_kind {
    SOUGHT_PROJECT, /* in any spelling */
    SOUGHT_VERSION, /* the same */
    SOUGHT_MEMBER,  /* a glob */
    SOUGHT_PATH,    /* a pathspec that git has found to match no changed wheel */
};

/* Set the first two fields and zero the rest. Its size does not grow with the names offered. */
struct sought {
    enum sought_kind kind;
    const char *text; /* borrowed */
    bool found;
    struct near_name {
        char *name;
        size_t distance;
    } nearest[3];
};

/* Whether `name` matches. Names may repeat. */
bool sought_offer(struct sought *sought, struct str name);

/* Releases it. If nothing matched, says so on standard error, with the nearest names, and fails. */
bool sought_finish(struct sought *sought);

/* The same for several member globs, each of which is to match. Zeroed, it has none. */
struct sought_members {
    VEC(struct sought) list;
};

struct sought_members sought_members_of(struct globs globs);
bool sought_members_offer(struct sought_members *members, struct str path);
bool sought_members_are_found(const struct sought_members *members);

/*
 * Offers the wheel's members, and while a glob is not found, those of the archives in it. Not to
 * unpack all of the wheel, it opens only what a glob names as an archive or what is named like one.
 */
void sought_members_offer_wheel(struct sought_members *members, const struct wheel *wheel,
                                const struct limits *limits);

/* Where no member at all was offered, it has nothing to complain of. */
bool sought_members_finish(struct sought_members *members);

#endif
