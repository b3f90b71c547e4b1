/*
 * Where pip puts a member, and what it is to Python there. The rules are those of any platform and
 * any way to install: names are compared in either case, and a backslash separates folders.
 */
#ifndef WHL_ARCHIVE_PLACE_H
#define WHL_ARCHIVE_PLACE_H

#include "archive/sniff.h"

enum scheme {
    SCHEME_SITE, /* site-packages: the wheel's root, .data/purelib and .data/platlib */
    SCHEME_SCRIPTS,
    SCHEME_HEADERS,
    SCHEME_DATA,    /* the prefix, which holds the folders of the other schemes */
    SCHEME_INVALID, /* elsewhere in a .data folder, which pip refuses */
};

/* What part of a project it is, in the order in which a reviewer wants to read them. */
enum area {
    AREA_OWN,
    AREA_VENDORED,
    AREA_TESTS,
    AREA_TRANSLATIONS,
};

/* The texts are ends of the member's path. */
struct place {
    struct str target; /* the path, less any "NAME.data/SCHEME/" */

    /* Where it lands, also if .data/data reaches there: "bin/x" is the script "x". */
    struct str destination;
    enum scheme scheme;

    enum area area;
    enum language language;

    /* Its path below a folder that Python imports from, site-packages or another. Or empty. */
    struct str import_path;
};

/*
 * `path` is `zip_name` with "." and ".." resolved. `project` is the name in the wheel's
 * .dist-info folder.
 */
struct place place_of(struct str zip_name, struct str path, struct str project);

/* A key that is equal for places that can be one file. */
struct str place_key(const struct place *place, struct arena *arena);

enum area area_of(struct str path);

/* What follows the first vendor folder: "idna/core.py" of "pip/_vendor/idna/core.py". Or empty. */
struct str area_vendored_part(struct str path);

/* Moves the first name of `*path` into the result. `*path` is then empty if that was the file's. */
struct str path_take_name(struct str *path);

/* The module that a file of this name is imported as: "fast" for "fast.abi3.so". Or empty. */
struct str module_name_of(struct str file_name);

/* The top-level name that a file is imported under, or its folder of a project's record. Or empty.
 */
struct str top_level_name_of(struct str import_path);

/* Whether the folder's name makes it the record of an installed project. */
bool is_info_folder(struct str name);

#endif
