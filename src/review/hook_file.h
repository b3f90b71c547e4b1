/* What a .pth or .start file has Python do, in a form that outlives its text. */
#ifndef WHL_REVIEW_HOOK_FILE_H
#define WHL_REVIEW_HOOK_FILE_H

#include "archive/member.h"
#include "base/digest.h"
#include "parse/pth.h"
#include "report/finding.h"

enum {
    HOOK_KEPT_BYTES = 4096
};

/* The lines of one kind in a file, as one dialect reads it. */
struct hook_lines {
    struct str text; /* each with an LF, and cut short with "…"; empty if there are none */
    struct line_span span;
    struct sha256 digest; /* of the dialect, the kind and all the lines */
};

enum hook_kind {
    HOOK_PATHS,
    HOOK_CODE,
};

/* A .pth file; or a .start file, which has only the code of PTH_3_15. */
struct hook_file {
    struct hook_lines lines[HOOK_CODE + 1][PTH_DIALECT_COUNT];
    bool is_ignored; /* a .start file that is not UTF-8 */
};

/* Whether it is such a file, in a folder that `site` searches. `member` may be NULL. */
bool is_hook_file(const struct member *member);

const struct hook_file *hook_file_read(const struct member *member, struct str text,
                                       struct arena *arena);

#endif
