/* What ls, cat, grep and blame print. */
#ifndef WHL_RENDER_LOOKUP_H
#define WHL_RENDER_LOOKUP_H

#include "base/out.h"
#include "render/git_syntax.h"
#include "report/blame.h"

/* Git's color.grep.<slot> settings. */
enum grep_slot {
    GREP_FILENAME,
    GREP_LINE_NUMBER,
    GREP_SEPARATOR,
    GREP_MATCH,
    GREP_SLOT_COUNT
};

struct lookup_style {
    bool for_reader; /* text is escaped; a program gets its exact bytes */
    bool nul_ends;   /* a path is not quoted, and a NUL ends it */
    enum quoting quoting;
    const char *colors[GREP_SLOT_COUNT]; /* escape sequences, "" for none */
};

/* One line of `ls`, or of `grep -l`. */
void render_path_line(struct buf *out, struct str path, const struct lookup_style *style);

/* What `ls -l` puts before that. */
void render_member_facts(struct buf *out, const struct member_side *member);

/* A line of a member without its '\n', which is added. The `matches` point into it, in order. */
void render_member_line(struct buf *out, struct str line, const struct str *matches, size_t count,
                        const struct lookup_style *style);

/* What `grep` puts before that. A `number` of zero is left out. */
void render_grep_place(struct buf *out, struct str path, uint64_t number,
                       const struct lookup_style *style);

void render_binary_match(struct buf *out, struct str path, const struct lookup_style *style);

void render_blame(struct out *out, const struct blame *blame, const struct lookup_style *style);
void render_blame_json(struct out *out, const struct blame *blame);

#endif
