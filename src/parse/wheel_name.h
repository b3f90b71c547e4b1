/* Wheel file names and project names. */
#ifndef WHL_PARSE_WHEEL_NAME_H
#define WHL_PARSE_WHEEL_NAME_H

#include "base/arena.h"

/* {project}-{version}(-{build})?-{python}-{abi}-{platform}(-{variant})?.whl; all borrowed. */
struct wheel_name {
    struct str project;
    struct str version;
    struct str build;                 /* empty if there is none */
    struct str python, abi, platform; /* each may be a dotted set, as in py2.py3 */
    struct str variant;               /* the label of PEP 825, as in "cu126"; or empty */
    struct str tags;                  /* those four with their dashes */
};

/* Reads the base name of `path`, or of REV:PATH. False, with `*name` zeroed, for another form. */
bool wheel_name_parse(struct str path, struct wheel_name *name);

/* The base name of `path`, or of REV:PATH. */
struct str wheel_file_name(struct str path);

/* The project that a path goes by: if its name is not a wheel's, that name without ".whl". */
struct str wheel_path_project(struct str path);

/* Every python-abi-platform that the dotted sets stand for, in the name's order. */
struct str *wheel_name_expand_tags(const struct wheel_name *name, struct arena *arena,
                                   size_t *count);

/* One platform tag without its versions: "manylinux" and "x86_64", for each of its aliases. */
void platform_split(struct str tag, struct str *system, struct str *machine);

/* Lower case, with each run of `-`, `_` and `.` as one `-`. */
struct str project_normalise(struct str project, struct arena *arena);

/* The order of the normalised names; zero for two spellings of one project. */
int project_compare(struct str a, struct str b);

#endif
