/* Wheels that are installed together, and what is wrong with them as a whole. */
#ifndef WHL_REVIEW_SET_SET_H
#define WHL_REVIEW_SET_SET_H

#include "base/map.h"
#include "parse/lock.h"
#include "review/set/summary.h"
#include "review/set/targets.h"

enum {
    MOST_STEPS = 20000000 /* requirements that are looked at in one set, for any target or extra */
};

struct set_lock {
    struct str path;
    struct str folder; /* it bears on the wheels in and below it; empty for all */
    bool is_given;     /* by the user, and not merely found */
    bool is_in_tree;   /* and not only on the disk */
    uint64_t print;    /* a hash of its text */
    struct lock lock;
};

/* A wheel that a manifest lists and the tree lacks. */
struct missing_wheel {
    struct str manifest, path;
};

/* All is borrowed, and must outlive the set. */
struct set_input {
    struct wheel_summary **wheels;
    const struct set_lock *locks;
    const struct missing_wheel *missing;
    size_t wheel_count, lock_count, missing_count;

    /* Is to load the wheel again, for summary_settle_doubts. */
    void (*settle_doubts)(void *context, struct wheel_summary *wheel);
    void *context;
};

struct set_wheel {
    struct wheel_summary *summary;
    struct set_project *project;
    pythons *fit; /* for each target, by its tags and its Requires-Python */
};

struct set_project {
    struct str name;
    struct set_wheel *wheels, *end; /* the newest first */
    VEC(struct set_project *)
    needs, needed_by;           /* other projects, on some target; the latter sorted */
    bool *is_wanted, *is_unmet; /* for each target */
};

/* One thing that is wrong, on one target. Those that read alike make one finding. */
struct problem {
    struct finding finding;      /* its message goes on with the targets, and then `ending` */
    struct str ending;           /* may be empty */
    struct str key;              /* equal if it is the same problem before and after a change */
    const struct target *target; /* or NULL */
    bool is_absence;             /* the set has no wheel at all of a required project */
};

struct wheel_set {
    struct set_input input;
    const struct wheel_set *before; /* the same folder before a change; or NULL */
    struct targets targets;
    struct set_wheel *wheels; /* by project */
    struct set_project *projects;
    size_t wheel_count, project_count;
    struct map by_name; /* to an index of `projects` */
    size_t steps;
    VEC(struct problem) problems;
    VEC(struct str) locks; /* the paths of those that count */
    struct arena arena;
};

/*
 * Runs the checks. `before` is NULL for a set on its own, and the set itself for the old side of a
 * change. False, with no problem found, past MOST_TARGETS or MOST_STEPS. Release the set in either
 * case.
 */
bool set_judge(struct wheel_set *set, const struct set_input *input,
               const struct wheel_set *before);

void set_release(struct wheel_set *set);

/* NULL if the set has no wheel of it. */
struct set_project *set_project(const struct wheel_set *set, struct str name);

/* The project's newest wheel that fits the target with this index, or NULL. */
const struct set_wheel *project_wheel_for(const struct set_project *project, size_t target);

/* The checks, which add to `problems`. The first also fills in the projects, for the others. */
void set_check_requirements(struct wheel_set *set);
void set_check_gaps(struct wheel_set *set);
void set_check_collisions(struct wheel_set *set);
void set_check_locks(struct wheel_set *set);

/* The folder that names the set of a wheel: its own, less those that name a platform or Python. */
struct str set_folder_of(struct str wheel_path);

/* Whether `path` is in or below `folder`, which is empty for the top. */
static inline bool path_is_in(struct str path, struct str folder)
{
    return !folder.len || (str_eat(&path, folder) && str_starts(path, STR("/")));
}

#endif
