/* From the name in an archive to the place where pip installs it. For wheel/ alone. */
#ifndef WHL_ARCHIVE_NAMES_H
#define WHL_ARCHIVE_NAMES_H

#include "archive/directory.h"

/* Sets `entry->name` as Python decodes it, and notes where another reader would differ. */
void entry_decode_name(struct wheel *wheel, struct entry *entry);

/* Sets `path`, `scheme` and `target` from `zip_name`, and notes a name that is unsafe or odd. */
void member_place(struct wheel *wheel, struct member *member);

/* Its `target` and `scheme`, save where .data/data reaches into another scheme's folder. */
struct str member_destination(const struct member *member, enum scheme *scheme);

/* A key that is equal for members that a case-blind file system takes for one file. */
struct str member_destination_key(const struct member *member, struct arena *arena);

#endif
