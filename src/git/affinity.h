/* How well one wheel suits another of its project as its successor, going by their paths. */
#ifndef WHL_GIT_AFFINITY_H
#define WHL_GIT_AFFINITY_H

#include "parse/wheel_name.h"

/* All borrowed from the path. */
struct wheel_traits {
    struct wheel_name name; /* where the file name is not a wheel's, all of it is the project */
    struct str folder;
    struct str system, machine; /* the platform without its versions: "manylinux", "x86_64" */
    struct str local;           /* of the version, where some projects name a variant: "cu126" */
};

/* False if the file name is not a wheel's; the traits are filled in either way. */
bool wheel_traits_read(struct str path, struct wheel_traits *traits);

/*
 * Higher is better, and zero is for platforms or variants that have nothing in common. In falling
 * weight: the folder, the platform, the variant, the interpreter, the release line, the exact
 * platform tag.
 */
unsigned wheel_affinity(const struct wheel_traits *a, const struct wheel_traits *b);

/* The traits one by one, in the order of their weight. Those before the version's are the target.
 */
enum {
    TARGET_TRAITS = 7,
    TRAIT_COUNT = TARGET_TRAITS + 3,
};

struct str wheel_trait(const struct wheel_traits *traits, unsigned index);

#endif
