/* Auditing where the entries lie in the file. For wheel/ alone. */
#ifndef WHL_ARCHIVE_LAYOUT_H
#define WHL_ARCHIVE_LAYOUT_H

#include "archive/directory.h"

/*
 * Sets each entry's `packed` or `obstacle`, and notes all that would make an installer that reads
 * the archive front to back see other files than pip, which goes by the directory.
 */
void audit_layout(struct wheel *wheel, struct directory *directory);

#endif
