/* From the name in an archive to the path that pip installs. For archive/ alone. */
#ifndef WHL_ARCHIVE_NAMES_H
#define WHL_ARCHIVE_NAMES_H

#include "archive/directory.h"

/* Sets `entry->name` as Python decodes it, and notes where another reader would differ. */
void entry_decode_name(struct wheel *wheel, struct entry *entry);

/* Sets `path` from `zip_name`, and notes a name that is unsafe or odd. */
void member_resolve_path(struct wheel *wheel, struct member *member);

#endif
