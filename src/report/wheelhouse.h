/* Sets of wheels, as `check` prints them. Data only; every text may hold any bytes. */
#ifndef WHL_REPORT_WHEELHOUSE_H
#define WHL_REPORT_WHEELHOUSE_H

#include "report/report.h"

/* An interpreter on a platform. */
struct target_label {
    struct str name;     /* "cp312-manylinux_x86_64" */
    struct str python;   /* "cp312", "cp313t", "cp39+" or "py3" */
    struct str platform; /* without versions: "manylinux_x86_64", "macosx_arm64" or "any" */
};

/* What a project has for a target. */
struct house_cell {
    const struct wheel_side *wheel; /* the newest that fits, or NULL */
    bool is_wanted;                 /* false where the set's markers do not ask for the project */
};

struct house_project {
    struct str name;          /* normalised */
    struct house_cell *cells; /* one for each target */
    struct str *needed_by;    /* the projects that ask for it on some target, sorted */
    size_t needed_by_count;
};

/* The wheels that are installed together. */
struct wheelhouse {
    struct str folder;         /* "." for the top */
    struct wheel_side *wheels; /* by project, the newest first */
    struct house_project *projects;
    struct target_label *targets; /* by interpreter, then platform */
    struct str *locks;            /* the paths of the lock files that count for a wheel of it */
    size_t wheel_count, project_count, target_count, lock_count;
};

/* The sets of one tree. Zeroed, it is empty. Its wheels borrow from the shelf that they were read
 * to. */
struct wheelhouses {
    struct str title; /* what was checked: "HEAD", "the working tree" */
    VEC(struct wheelhouse) sets;
    VEC(struct finding) findings; /* in the order of a wheel's */
    struct arena arena;
};

static inline void wheelhouses_release(struct wheelhouses *houses)
{
    VEC_RELEASE(&houses->sets);
    VEC_RELEASE(&houses->findings);
    arena_release(&houses->arena);
}

#endif
