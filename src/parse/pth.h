/* A .pth file, read so as to miss no line that some version of Python's `site` would act on. */
#ifndef WHL_PARSE_PTH_H
#define WHL_PARSE_PTH_H

#include "base/digest.h"

/* The lines of one kind. */
struct pth_lines {
    struct str first; /* borrowed; NULL `ptr` if there are none */
    uint32_t first_line, last_line;
    struct sha256 digest; /* of them all, without their line endings */
};

struct pth_file {
    struct pth_lines imports; /* Python runs these */
    struct pth_lines paths;   /* and adds these to sys.path */
};

struct pth_file pth_parse(struct str text);

#endif
