/* The files that Python loads or obeys for where they are, though no program names them. */
#ifndef WHL_REVIEW_INTERPRETER_H
#define WHL_REVIEW_INTERPRETER_H

#include "archive/place.h"

/*
 * What a file in this place is to Python as it starts: a phrase for a reader, which is empty for
 * the well-known sitecustomize and usercustomize. NULL if it is nothing.
 */
const char *interpreter_use_of(const struct place *place);

/* The same for what `site` imports, were the folder that `import_path` starts in on sys.path. */
const char *site_use_of(struct str import_path);

#endif
