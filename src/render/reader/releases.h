/* A report's wheels, taken together where they are the platforms of one upgrade. */
#ifndef WHL_RENDER_READER_RELEASES_H
#define WHL_RENDER_READER_RELEASES_H

#include "render/reader/labels.h"
#include "render/reader/table.h"

/* Platforms that came with its new version, or went with its old one, belong to an upgrade. */
struct release {
    const struct wheel_report *lead; /* it gives the project and the versions */
    VEC(const struct wheel_report *) wheels;
    VEC(struct finding) findings; /* of them all, each once; the texts are borrowed */
    struct totals totals;         /* what platforms share is counted once */
    struct table grid;            /* its wheels by platform and Python; empty for a single one */
};

struct releases {
    VEC(struct release) list; /* those with the worst findings first */
    struct table table;       /* a row for each, and their totals */
};

/* The result borrows the wheels. */
struct releases releases_of(const struct report *report);
void releases_release(struct releases *releases);

#endif
