/* How git spells the parts of a diff: paths, renames, file headers and hunk headers. */
#ifndef WHL_RENDER_GIT_SYNTAX_H
#define WHL_RENDER_GIT_SYNTAX_H

#include "base/buf.h"
#include "base/digest.h"
#include "report/report.h"

#define NO_NEWLINE_MARKER "\\ No newline at end of file"

enum quoting {
    QUOTE_TO_ASCII,  /* git's default */
    QUOTE_INVISIBLE, /* visible UTF-8 stays readable */
};

bool git_path_needs_quotes(struct str path, enum quoting quoting);

/* `path`, in double quotes with C escapes if it needs them. */
void git_add_path(struct buf *out, struct str path, enum quoting quoting);

/* "a/{old ARROW new}/c", with the common folders outside the braces. Nothing is escaped. */
void git_add_rename(struct buf *out, struct str old, struct str new, const char *arrow);

/* "@@ -1,2 +1,3 @@", without the function. */
void git_add_hunk_range(struct buf *out, const struct hunk *hunk);

/* The id of a blob with these bytes, in hex. */
void git_add_blob_id(struct buf *out, struct str bytes, enum digest_kind kind);

static inline const char *git_mode(bool executable)
{
    return executable ? "100755" : "100644";
}

struct file_header {
    struct str folder;   /* goes before both paths, with its own '/'; may be empty */
    struct str old, new; /* NULL `ptr` for an absent side */
    bool old_executable, new_executable;
    bool renamed;
    unsigned similarity;
    enum quoting quoting;
    const char *line_start, *line_end; /* around each line, for colour; NULL for none */
};

struct file_header file_header_of(const struct member_change *change, enum quoting quoting);

/* The "diff --git" line and the extended headers. */
void git_add_file_header(struct buf *out, const struct file_header *header);

/* The "---" and "+++" lines, which must be followed by a hunk. */
void git_add_file_names(struct buf *out, const struct file_header *header);

#endif
