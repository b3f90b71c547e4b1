/* The header of one file's section in git's patch output. */
#ifndef WHL_GIT_STREAM_SECTION_H
#define WHL_GIT_STREAM_SECTION_H

#include "git/changes.h"

/* Takes a path in double quotes with C escapes from the front of `*rest`, and appends it bare. */
bool git_unquote_path(struct str *rest, struct buf *path);

/* The place of an extended header line in git's order, from 1; or 0 if `line` is none. */
unsigned section_header_rank(struct str line);

/*
 * Reads the "diff --git" line and the extended headers, without colour. The texts go to `arena`.
 * Ids are as abbreviated as git printed them. Where there is no "index" line, they are empty and
 * the modes may be guesses.
 */
bool section_header_parse(struct str lines, struct wheel_change *change, struct arena *arena);

#endif
