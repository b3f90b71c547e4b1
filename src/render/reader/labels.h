/*
 * The wording that text, Markdown and HTML share. The label functions append plain text that may
 * hold any bytes of a wheel: each format escapes it.
 */
#ifndef WHL_RENDER_READER_LABELS_H
#define WHL_RENDER_READER_LABELS_H

#include "base/buf.h"
#include "render/reader/totals.h"

/* "changed", as in the JSON; and "CHANGED", for a row. */
const char *wheel_status_name(enum wheel_status status);
const char *member_status_name(enum member_status status);
const char *member_status_label(enum member_status status);

/* In the place of that, for members that share a row. */
#define SPARED_STATUS "OMITTED"

/* Its message, or else the best that it has. */
struct str finding_message(const struct finding *finding);

/* The project's name, or else the file's. */
struct str wheel_project(const struct wheel_report *wheel);

/* "demo 1.9__py3-none-any.whl → 1.10__py3-none-any.whl" */
void label_title(struct buf *out, const struct wheel_report *wheel);

/* "-" for an absent side, and "?" if it is not known. */
struct str side_version(const struct wheel_side *side);

/* "1.9 → 1.10", or the one that there is. */
void label_versions(struct buf *out, const struct wheel_report *wheel);

/* "demo/core.py" or "{old → new}/core.py" */
void label_member(struct buf *out, const struct member_change *change);

/* What stands in for the counts of a member that has none: "binary, 10 → 12 bytes". */
void label_uncounted(struct buf *out, const struct member_change *change);

/* All that a row says in parentheses; may be nothing. In focus, that has its lines by role. */
void label_remarks(struct buf *out, const struct member_change *change, bool in_focus);

/* "1,234 bytes, sha256 ..." */
void label_content(struct buf *out, const struct member_side *side);

/* "builtins → _builtins", and "2,756 times in 52 members". */
void label_fold(struct buf *out, const struct fold *fold);
void label_fold_count(struct buf *out, const struct fold *fold);

/* "Old.check → New.check", "Client.send" or nothing. */
void label_move_name(struct buf *out, const struct move *move);

/* "demo/a.py:10-42", and the " (edited)" or nothing that ends the line of a move. */
void label_move_place(struct buf *out, const struct move *move, enum side side);
const char *move_remark(const struct move *move);

/* "Client.send  demo/a.py:10-42 → demo/b.py:7-39 (edited)" */
void label_move(struct buf *out, const struct move *move);

/* `text`, cut to about `limit` bytes with an ellipsis. Returns whether it was cut. */
bool label_shortened(struct buf *out, struct str text, size_t limit);

/* The comparison whose members a reader is shown. */
static inline const struct wheel_report *wheel_as_shown(const struct wheel_report *wheel)
{
    return wheel->against_sibling ? wheel->against_sibling : wheel;
}

/* Not where neither side could be read: "0 files changed" would be a lie. */
static inline bool has_totals(const struct wheel_report *wheel)
{
    return wheel->status != WHEEL_UNREADABLE || wheel->member_count;
}

/* Of the findings that are not accepted; LEVEL_INFO if there are none. */
enum level worst_level(const struct finding *findings, size_t count);

/* "1 warning (runs at start-up), 2 notices, 3 info, 1 accepted", or "none". */
void label_levels(struct buf *out, const struct finding *findings, size_t count);

/* "3 wheels changed in v1..v2" */
void label_report(struct buf *out, const struct report *report);

#endif
