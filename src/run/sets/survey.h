/* The sets of one snapshot, and the lock files and manifests that bear on them. No wheel is read.
 */
#ifndef WHL_RUN_SETS_SURVEY_H
#define WHL_RUN_SETS_SURVEY_H

#include "review/set/set.h"
#include "run/run.h"
#include "run/sets/snapshot.h"

/* A file of --lock or whl.lock. */
struct named_lock {
    struct str given;   /* as the user wrote it */
    struct str on_disk; /* absolute */
    struct str in_tree; /* from the top; empty if it is outside the work tree */
};

struct named_locks {
    struct named_lock *items;
    size_t len;
};

/* Call it where the user is. The result lives in the run's arena. */
struct named_locks named_locks_of(struct run *run);

struct found_set {
    struct str folder; /* empty for the top */
    VEC(const struct git_file *) wheels;
    VEC(struct missing_wheel) missing;
};

/* Set `snapshot` in a zeroed one. */
struct tree_survey {
    struct snapshot snapshot;
    VEC(struct found_set) sets;
    struct map places; /* of each folder in `sets` */
    VEC(struct set_lock) locks;
    VEC(struct str) troubles; /* a message for each file that could not be read */
    bool lacks_named_lock;    /* one of those is a named lock */
};

/* Lists the snapshot, and sorts its wheels into sets. Release the survey in either case. */
bool survey_list(struct tree_survey *survey, struct error *error);

/*
 * Then reads the locks and manifests. A named lock is taken from the snapshot if that has it, and
 * else from the disk; but not for the old side of a change whose new side, `newer`, has it.
 */
void survey_read(struct tree_survey *survey, struct named_locks named,
                 const struct tree_survey *newer);

/* The set of that folder, or an empty one. */
struct found_set survey_set(const struct tree_survey *survey, struct str folder);

void survey_release(struct tree_survey *survey);

#endif
