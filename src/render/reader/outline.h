/* Which parts of a wheel's report a reader is shown, and the account of the rest. */
#ifndef WHL_RENDER_READER_OUTLINE_H
#define WHL_RENDER_READER_OUTLINE_H

#include "render/options.h"
#include "render/reader/labels.h"

struct folder_total {
    struct str label;
    struct totals totals;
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
};

/* No text in it is escaped. */
struct outline {
    struct totals totals;
    VEC(struct str) notes;                  /* sentences that go below the title */
    VEC(struct folder_total) folders;       /* they open a long list */
    VEC(const struct member_change *) rows; /* the member list */
    VEC(struct section) sections;
    VEC(struct str) omissions;     /* what is not shown, and how to see it */
    VEC(struct shown_body) bodies; /* of the rows with more to show, in reading order */
    bool with_folds;
    bool names_options; /* a sentence tells of an option of ours */
    struct arena arena;
};

struct outline outline_of(const struct wheel_report *wheel, const struct render_options *options);
void outline_release(struct outline *outline);

/* Sets `folders` from `rows`. */
void outline_add_folders(struct outline *outline);

/* Whether it is more than git's file header. */
static inline bool shows_content(const struct shown_body *body)
{
    return body->hunks.len || body->with_digests;
}

#endif
