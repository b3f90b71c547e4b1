/* How well one wheel suits another of its project as its successor, going by their paths. */
#ifndef WHL_GIT_AFFINITY_H
#define WHL_GIT_AFFINITY_H

#include "parse/wheel_name.h"

/* All borrowed from the path. */
struct wheel_traits {
    struct wheel_name name; /* where the file name is not a wheel's, all of it is the project */
    struct str folder;
    struct str system, machine; /* the platform without its versions: "manylinux", "x86_64" */
};

/* False if the file name is not a wheel's; the traits are filled in either way. */
bool wheel_traits_read(struct str path, struct wheel_traits *traits);

/*
 * Higher is better, and zero is for platforms that have nothing in common. In falling weight: the
 * folder, the platform, the interpreter, the release line, the exact platform tag.
 */
unsigned wheel_affinity(const struct wheel_traits *a, const struct wheel_traits *b);

#endif
