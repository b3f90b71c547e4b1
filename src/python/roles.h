/* Which statements of a source do nothing when it runs. */
#ifndef WHL_PYTHON_ROLES_H
#define WHL_PYTHON_ROLES_H

#include "python/file.h"
#include "report/hunk.h"

/*
 * An enum role for each statement of a file that has no `problem`: prose, types, or in doubt code.
 * What holds, decorates or continues code is code. The caller frees the result.
 */
uint8_t *python_statement_roles(const struct python_file *file);

#endif
