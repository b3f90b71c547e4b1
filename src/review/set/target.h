/* Where wheels install: interpreters and platforms, from their tags. */
#ifndef WHL_REVIEW_SET_TARGET_H
#define WHL_REVIEW_SET_TARGET_H

#include "parse/satisfy.h"
#include "parse/wheel_name.h"
#include "report/wheelhouse.h"

/* Versions of Python, as bits: 2.7, and then 3.0 to 3.30. */
typedef uint32_t pythons;

enum {
    PYTHON_2 = 1
};

/* Those that a Requires-Python admits. */
pythons pythons_admitted(struct specifiers set);

struct interpreter {
    struct str implementation; /* "cp", "pp"; "py" for any */
    struct str abi;
    pythons versions;
};

/* A wheel's tags: each of the interpreters, on each of the platforms. */
struct reach {
    struct interpreter *interpreters;
    struct str *platforms; /* as in a target's label, so manylinux's aliases are one */
    size_t interpreter_count, platform_count;
    struct str build; /* equal for wheels whose names differ only in the platform */
};

/* It borrows from the name. */
struct reach reach_of(const struct wheel_name *name, struct arena *arena);

/* A system is taken to be as new as any wheel needs. */
struct target {
    struct interpreter interpreter;
    struct target_label label;
    bool is_lost; /* only the set before the change names it */
};

/* The target's Pythons that the tags fit. */
pythons reach_fit(const struct reach *reach, const struct target *target);

/* The two halves of that. */
pythons reach_versions(const struct reach *reach, const struct interpreter *interpreter);
bool reach_has_platform(const struct reach *reach, struct str platform);

/* Whether one installation can be of both. */
bool targets_overlap(const struct target *a, const struct target *b);

/* Whether the marker holds on the target for all of `versions`, for none, or neither is known. */
enum truth target_evaluate(const struct target *target, pythons versions,
                           const struct marker *marker, struct str extra);

#endif
