/* Which parts of a wheel's report a reader is shown, and the account of the rest. */
#ifndef WHL_RENDER_READER_OUTLINE_H
#define WHL_RENDER_READER_OUTLINE_H

#include "render/options.h"
#include "render/reader/labels.h"

/* Members that share a row: those of a folder, or of a role. */
struct group {
    struct str label;
    struct counts counts;
};

/* A run of rows. In a platform matrix there is one for each set of platforms; else only one. */
struct section {
    struct str heading; /* may be empty */
    size_t first, count;
};

/* What a reader is shown of a member below its row. With neither part, that is git's file header.
 */
struct shown_body {
    const struct member_change *change;
    bool with_digests;  /* it opens with the sizes and digests */
    struct hunks hunks; /* without the hidden lines */
    unsigned rank;      /* the lower ones are read first */
};

/* No text in it is escaped. A page hides by role itself, and so is given what is out of focus. */
struct outline {
    const struct wheel_report *wheel; /* whose members these are: see wheel_as_shown */
    struct totals totals;
    VEC(struct str) notes;        /* sentences that go below the title */
    VEC(struct finding) findings; /* the wheel's, but for those that the omissions count */
    VEC(const struct fold *) folds;
    VEC(const struct move *) moves;
    VEC(struct group) folders;              /* they open a long list */
    VEC(const struct member_change *) rows; /* the member list */
    VEC(struct section) sections;
    VEC(struct group) spared;      /* in focus, the members with nothing left, which end the list */
    VEC(struct str) omissions;     /* what is not shown, and how to see it */
    VEC(struct shown_body) bodies; /* of the rows with more to show, in reading order */
    bool in_focus;                 /* the lines of each role are to be counted */
    bool is_repeat;                /* an earlier wheel has shown all its hunks */
    bool names_options;            /* a sentence tells of an option of ours */
    struct arena arena;
};

struct outline outline_of(const struct wheel_report *wheel, const struct render_options *options);
void outline_release(struct outline *outline);

/* The steps of outline_of that follow from `rows`. */
void outline_add_folders(struct outline *outline);
void outline_add_bodies(struct outline *outline, const struct render_options *options);

/* Adds "BEFORE 3 NOUNs AFTER" to the omissions, unless `count` is zero. */
void outline_omit(struct outline *outline, const char *before, size_t count, const char *noun,
                  const char *after);

/* Whether it is more than git's file header. */
static inline bool shows_content(const struct shown_body *body)
{
    return body->hunks.len || body->with_digests;
}

#endif
