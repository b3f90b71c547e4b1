/* The modules that a source may import, in any of its blocks. */
#ifndef WHL_PYTHON_IMPORTS_H
#define WHL_PYTHON_IMPORTS_H

#include "python/file.h"

/*
 * Appends their dotted names, one a line, with any leading dots. `from a import b` gives "a.b", and
 * a star is a name. In a source that has `import_module` or `__import__`, each string gives
 * "STRING.*".
 */
void python_add_imports(struct buf *out, const struct python_file *file);

/*
 * Spares the tokenizer most sources: false only if `matters` is false for a text around each of
 * those imports, which holds the whole of it.
 */
bool python_may_import(struct str text, bool (*matters)(struct str around));

#endif
