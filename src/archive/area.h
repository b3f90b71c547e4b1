/* What part of a project a member belongs to, judged by its path. */
#ifndef WHL_ARCHIVE_AREA_H
#define WHL_ARCHIVE_AREA_H

#include "base/str.h"

/* In the order in which a reviewer wants to read them. */
enum area {
    AREA_OWN,
    AREA_VENDORED,
    AREA_TESTS,
    AREA_TRANSLATIONS,
};

enum area area_of(struct str path);

/* What follows the first vendor folder: "idna/core.py" of "pip/_vendor/idna/core.py". Or empty. */
struct str area_vendored_part(struct str path);

#endif
